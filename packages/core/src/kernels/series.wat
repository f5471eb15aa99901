;; The loops over a call's levels. reference.ts is the same in plain TypeScript, and a test compares them.
;; Each stores floats from `out` to `outEnd`. Single values go in vectors too, whose minimum and maximum need no branch.
(module
  (memory (export "memory") 64)

  ;; The median of each five floats from `from` on.
  (func (export "medians") (param $from i32) (param $out i32) (param $outEnd i32)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128) (local $one v128) (local $other v128)
    (loop $next
      (local.set $a (v128.load32_splat (local.get $from)))
      (local.set $b (v128.load32_splat offset=4 (local.get $from)))
      (local.set $c (v128.load32_splat offset=8 (local.get $from)))
      (local.set $d (v128.load32_splat offset=12 (local.get $from)))
      ;; The middle two of the first four, and the fifth between or beside them.
      (local.set $one (f32x4.pmax (f32x4.pmin (local.get $a) (local.get $b)) (f32x4.pmin (local.get $c) (local.get $d))))
      (local.set $other (f32x4.pmin (f32x4.pmax (local.get $a) (local.get $b)) (f32x4.pmax (local.get $c) (local.get $d))))
      (v128.store32_lane 0 (local.get $out) (f32x4.pmax
        (f32x4.pmin (local.get $one) (local.get $other))
        (f32x4.pmin (f32x4.pmax (local.get $one) (local.get $other)) (v128.load32_splat offset=16 (local.get $from)))))
      (local.set $from (i32.add (local.get $from) (i32.const 20)))
      (br_if $next (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd)))))

  ;; Raises each float that is at `out` already to the one in the same place at `from`.
  (func (export "raise") (param $from i32) (param $out i32) (param $outEnd i32)
    (loop $four
      (v128.store (local.get $out) (f32x4.pmax (v128.load (local.get $out)) (v128.load (local.get $from))))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $four (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 16))) (local.get $outEnd)))))

  ;; The highest float in each window of `width` bytes, which lie `step` bytes apart. With a `sign` of -1, the lowest.
  (func (export "extremes")
    (param $from i32) (param $width i32) (param $step i32) (param $sign f32) (param $out i32) (param $outEnd i32)
    (local $at i32) (local $end i32) (local $signs v128) (local $best v128)
    (local.set $signs (f32x4.splat (local.get $sign)))
    (loop $window
      (local.set $end (i32.add (local.tee $at (local.get $from)) (local.get $width)))
      (local.set $best (f32x4.splat (f32.const -inf)))
      (loop $next
        (local.set $best (f32x4.pmax (local.get $best) (f32x4.mul (local.get $signs) (v128.load32_splat (local.get $at)))))
        (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end))))
      (v128.store32_lane 0 (local.get $out) (f32x4.mul (local.get $signs) (local.get $best)))
      (local.set $from (i32.add (local.get $from) (local.get $step)))
      (br_if $window (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd)))))

  ;; The mean of each such window. Their standard deviations follow, from `outEnd` on.
  (func (export "spreads") (param $from i32) (param $width i32) (param $step i32) (param $out i32) (param $outEnd i32)
    (local $at i32) (local $end i32) (local $row i32) (local $count f64) (local $x f64) (local $sum f64) (local $squares f64)
    (local.set $row (i32.sub (local.get $outEnd) (local.get $out)))
    (local.set $count (f64.convert_i32_s (i32.shr_u (local.get $width) (i32.const 2))))
    (loop $window
      (local.set $end (i32.add (local.tee $at (local.get $from)) (local.get $width)))
      (local.set $sum (local.tee $squares (f64.const 0)))
      (loop $next
        (local.set $x (f64.promote_f32 (f32.load (local.get $at))))
        (local.set $sum (f64.add (local.get $sum) (local.get $x)))
        (local.set $squares (f64.add (local.get $squares) (f64.mul (local.get $x) (local.get $x))))
        (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end))))
      (f32.store (local.get $out) (f32.demote_f64 (local.tee $x (f64.div (local.get $sum) (local.get $count)))))
      (f32.store (i32.add (local.get $out) (local.get $row)) (f32.demote_f64 (f64.sqrt (f64.max
        (f64.const 0)
        (f64.sub (f64.div (local.get $squares) (local.get $count)) (f64.mul (local.get $x) (local.get $x)))))))
      (local.set $from (i32.add (local.get $from) (local.get $step)))
      (br_if $window (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd)))))

  ;; In place, makes each float no less than the one before it minus `fall`, and then adds `gain`.
  (func (export "ringOn") (param $fall f32) (param $gain f32) (param $out i32) (param $outEnd i32)
    (local $tail v128)
    (local.set $tail (f32x4.splat (f32.const -inf)))
    (loop $next
      (local.set $tail
        (f32x4.pmax (f32x4.sub (local.get $tail) (f32x4.splat (local.get $fall))) (v128.load32_splat (local.get $out))))
      (v128.store32_lane 0 (local.get $out) (f32x4.add (local.get $tail) (f32x4.splat (local.get $gain))))
      (br_if $next (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd))))))
