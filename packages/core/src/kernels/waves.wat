;; The loops over stretches of one channel. reference.ts is the same in plain TypeScript, and a test compares them.
;; A loop that stores several results at once may store some past its end.
(module
  (memory (export "memory") 128)

  ;; Stores from `out` to `outEnd`, as floats with a full scale of 1, the 16-bit samples that lie `step` bytes apart.
  (func (export "pickIntegers") (param $from i32) (param $step i32) (param $out i32) (param $outEnd i32)
    (loop $next
      (f32.store (local.get $out)
        (f32.mul (f32.const 0x1p-15) (f32.convert_i32_s (i32.load16_s (local.get $from)))))
      (local.set $from (i32.add (local.get $from) (local.get $step)))
      (br_if $next (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd)))))

  (func (export "pickFloats") (param $from i32) (param $step i32) (param $out i32) (param $outEnd i32)
    (loop $next
      (f32.store (local.get $out) (f32.load (local.get $from)))
      (local.set $from (i32.add (local.get $from) (local.get $step)))
      (br_if $next (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd)))))

  ;; Stores from `out` to `outEnd` the outputs of a filter from the number `at` on. Each lies `step` inputs after the last.
  ;; `taps` has a row of `rowBytes` for each of `phases` places between two inputs. `skipped` counts the phases before
  ;; the first input at `from`. Inputs and taps are doubles. It makes two outputs at once, so that neither waits for its sum.
  (func (export "filter")
    (param $from i32) (param $taps i32) (param $rowBytes i32) (param $phases i32) (param $step f64) (param $at f64)
    (param $skipped f64) (param $out i32) (param $outEnd i32)
    (local $places v128) (local $inputs v128) (local $phaseCount v128)
    (local $input1 i32) (local $input2 i32) (local $tap1 i32) (local $tap2 i32) (local $rowEnd i32)
    (local $sum1 v128) (local $sum2 v128)
    (local.set $phaseCount (f64x2.splat (f64.convert_i32_s (local.get $phases))))
    (loop $two
      (local.set $places (f64x2.add (f64x2.splat (local.get $at)) (v128.const f64x2 0 1)))
      (local.set $places (f64x2.mul (f64x2.mul (local.get $places) (f64x2.splat (local.get $step))) (local.get $phaseCount)))
      (local.set $places (f64x2.sub
        (f64x2.floor (f64x2.add (local.get $places) (v128.const f64x2 0.5 0.5)))
        (f64x2.splat (local.get $skipped))))
      (local.set $inputs (f64x2.floor (f64x2.div (local.get $places) (local.get $phaseCount))))
      (local.set $places (i32x4.trunc_sat_f64x2_s_zero
        (f64x2.sub (local.get $places) (f64x2.mul (local.get $inputs) (local.get $phaseCount)))))
      (local.set $inputs (i32x4.shl (i32x4.trunc_sat_f64x2_s_zero (local.get $inputs)) (i32.const 3)))
      (local.set $input1 (i32.add (local.get $from) (i32x4.extract_lane 0 (local.get $inputs))))
      (local.set $input2 (i32.add (local.get $from) (i32x4.extract_lane 1 (local.get $inputs))))
      (local.set $tap1 (i32.add (local.get $taps) (i32.mul (local.get $rowBytes) (i32x4.extract_lane 0 (local.get $places)))))
      (local.set $tap2 (i32.add (local.get $taps) (i32.mul (local.get $rowBytes) (i32x4.extract_lane 1 (local.get $places)))))
      (local.set $rowEnd (i32.add (local.get $tap1) (local.get $rowBytes)))
      (local.set $sum1 (local.tee $sum2 (v128.const i32x4 0 0 0 0)))
      (loop $next
        (local.set $sum1
          (f64x2.add (local.get $sum1) (f64x2.mul (v128.load (local.get $tap1)) (v128.load (local.get $input1)))))
        (local.set $sum2
          (f64x2.add (local.get $sum2) (f64x2.mul (v128.load (local.get $tap2)) (v128.load (local.get $input2)))))
        (local.set $input1 (i32.add (local.get $input1) (i32.const 16)))
        (local.set $input2 (i32.add (local.get $input2) (i32.const 16)))
        (local.set $tap2 (i32.add (local.get $tap2) (i32.const 16)))
        (br_if $next (i32.lt_u (local.tee $tap1 (i32.add (local.get $tap1) (i32.const 16))) (local.get $rowEnd))))
      (v128.store64_lane 0 (local.get $out) (f32x4.demote_f64x2_zero (f64x2.add
        (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $sum1) (local.get $sum2))
        (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $sum1) (local.get $sum2)))))
      (local.set $at (f64.add (local.get $at) (f64.const 2)))
      (br_if $two (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 8))) (local.get $outEnd)))))

  ;; A high-pass filter of one pole over the floats from `from` to `end`, in place.
  (func (export "highPass") (param $from i32) (param $end i32) (param $pole f64)
    (local $x f64) (local $before f64) (local $y f64)
    (local.set $before (f64.promote_f32 (f32.load (local.get $from))))
    (loop $next
      (local.set $x (f64.promote_f32 (f32.load (local.get $from))))
      (local.set $y (f64.mul (local.get $pole) (f64.add (local.get $y) (f64.sub (local.get $x) (local.get $before)))))
      (local.set $before (local.get $x))
      (f32.store (local.get $from) (f32.demote_f64 (local.get $y)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 4))) (local.get $end)))))

  ;; Stores from `out` to `outEnd`, 16 at a time, the dot products of the floats from `from` to `end` with those that
  ;; start at `other`, at the float after it, and so on.
  (func (export "correlate") (param $from i32) (param $end i32) (param $other i32) (param $out i32) (param $outEnd i32)
    (local $one i32) (local $two i32) (local $x v128) (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (loop $sixteen
      (local.set $one (local.get $from))
      (local.set $two (local.get $other))
      (local.set $a (local.tee $b (local.tee $c (local.tee $d (v128.const i32x4 0 0 0 0)))))
      (loop $next
        (local.set $x (v128.load32_splat (local.get $one)))
        (local.set $a
          (f32x4.add (local.get $a) (f32x4.mul (local.get $x) (v128.load (local.get $two)))))
        (local.set $b
          (f32x4.add (local.get $b) (f32x4.mul (local.get $x) (v128.load offset=16 (local.get $two)))))
        (local.set $c
          (f32x4.add (local.get $c) (f32x4.mul (local.get $x) (v128.load offset=32 (local.get $two)))))
        (local.set $d
          (f32x4.add (local.get $d) (f32x4.mul (local.get $x) (v128.load offset=48 (local.get $two)))))
        (local.set $two (i32.add (local.get $two) (i32.const 4)))
        (br_if $next (i32.lt_u (local.tee $one (i32.add (local.get $one) (i32.const 4))) (local.get $end))))
      (v128.store (local.get $out) (local.get $a))
      (v128.store offset=16 (local.get $out) (local.get $b))
      (v128.store offset=32 (local.get $out) (local.get $c))
      (v128.store offset=48 (local.get $out) (local.get $d))
      (local.set $other (i32.add (local.get $other) (i32.const 64)))
      (br_if $sixteen (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 64))) (local.get $outEnd)))))

  (func $sumSquares (param $from i32) (param $end i32) (result f64)
    (local $x f64) (local $sum f64)
    (loop $next
      (local.set $x (f64.promote_f32 (f32.load (local.get $from))))
      (local.set $sum (f64.add (local.get $sum) (f64.mul (local.get $x) (local.get $x))))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 4))) (local.get $end))))
    (local.get $sum))

  ;; Takes what `correlate` was given, and divides each of its products by the sizes of the two stretches.
  (func (export "normalise") (param $from i32) (param $end i32) (param $other i32) (param $out i32) (param $outEnd i32)
    (local $ownPower f64) (local $power f64) (local $otherEnd i32) (local $leaving f64) (local $entering f64)
    (local.set $otherEnd (i32.add (local.get $other) (i32.sub (local.get $end) (local.get $from))))
    (local.set $ownPower (call $sumSquares (local.get $from) (local.get $end)))
    (local.set $power (call $sumSquares (local.get $other) (local.get $otherEnd)))
    (loop $next
      (f32.store (local.get $out) (f32.demote_f64 (f64.div
        (f64.promote_f32 (f32.load (local.get $out)))
        (f64.sqrt (f64.max (f64.mul (local.get $ownPower) (local.get $power)) (f64.const 1e-24))))))
      (local.set $leaving (f64.promote_f32 (f32.load (local.get $other))))
      (local.set $entering (f64.promote_f32 (f32.load (local.get $otherEnd))))
      (local.set $power (f64.add
        (f64.sub (local.get $power) (f64.mul (local.get $leaving) (local.get $leaving)))
        (f64.mul (local.get $entering) (local.get $entering))))
      (local.set $other (i32.add (local.get $other) (i32.const 4)))
      (local.set $otherEnd (i32.add (local.get $otherEnd) (i32.const 4)))
      (br_if $next (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd)))))

  ;; For each of the frames whose numbers lie from `frames` to `framesEnd`, takes the slope of the levels at `source`, and
  ;; the slopes of those at `target` from that frame on. For each lag it adds their product to `products`, and the square
  ;; of the second to `powers`, which are `lagBytes` long. Returns the sum of the squares of the first.
  (func (export "sumSlopes")
    (param $source i32) (param $target i32) (param $frames i32) (param $framesEnd i32) (param $steepest f32)
    (param $products i32) (param $powers i32) (param $lagBytes i32) (result f32)
    (local $before i32) (local $at i32) (local $lag i32) (local $sum i32)
    (local $up v128) (local $down v128) (local $slope v128) (local $later v128) (local $power v128)
    (local.set $down (f32x4.neg (local.tee $up (f32x4.splat (local.get $steepest)))))
    (loop $frame
      (local.set $before (i32.shl (i32.sub (i32.load (local.get $frames)) (i32.const 1)) (i32.const 2)))
      (local.set $at (i32.add (local.get $source) (local.get $before)))
      (local.set $slope (f32x4.pmax (local.get $down) (f32x4.pmin (local.get $up)
        (f32x4.sub (v128.load32_splat offset=8 (local.get $at)) (v128.load32_splat (local.get $at))))))
      (local.set $power (f32x4.add (local.get $power) (f32x4.mul (local.get $slope) (local.get $slope))))
      (local.set $lag (i32.const 0))
      (loop $four
        (local.set $at (i32.add (i32.add (local.get $target) (local.get $before)) (local.get $lag)))
        (local.set $later (f32x4.pmax (local.get $down) (f32x4.pmin (local.get $up)
          (f32x4.sub (v128.load offset=8 (local.get $at)) (v128.load (local.get $at))))))
        (v128.store (local.tee $sum (i32.add (local.get $products) (local.get $lag)))
          (f32x4.add (v128.load (local.get $sum)) (f32x4.mul (local.get $slope) (local.get $later))))
        (v128.store (local.tee $sum (i32.add (local.get $powers) (local.get $lag)))
          (f32x4.add (v128.load (local.get $sum)) (f32x4.mul (local.get $later) (local.get $later))))
        (br_if $four (i32.lt_u (local.tee $lag (i32.add (local.get $lag) (i32.const 16))) (local.get $lagBytes))))
      (br_if $frame (i32.lt_u (local.tee $frames (i32.add (local.get $frames) (i32.const 4))) (local.get $framesEnd))))
    (f32x4.extract_lane 0 (local.get $power))))
