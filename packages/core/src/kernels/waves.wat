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

  ;; Rounds the floats from `from` to `end` to 16 bits, halves upwards, and stores them `step` bytes apart.
  (func (export "putIntegers") (param $from i32) (param $end i32) (param $out i32) (param $step i32)
    (local $x v128) (local $below v128)
    (loop $four
      (local.set $x (f32x4.mul (v128.load (local.get $from)) (f32x4.splat (f32.const 0x1p15))))
      (local.set $below (f32x4.floor (local.get $x)))
      (local.set $x (i32x4.trunc_sat_f32x4_s (f32x4.add (local.get $below) (v128.and
        (f32x4.ge (f32x4.sub (local.get $x) (local.get $below)) (v128.const f32x4 0.5 0.5 0.5 0.5))
        (v128.const f32x4 1 1 1 1)))))
      (local.set $x (i16x8.narrow_i32x4_s (local.get $x) (local.get $x)))
      (v128.store16_lane 0 (local.get $out) (local.get $x))
      (v128.store16_lane 1 (local.tee $out (i32.add (local.get $out) (local.get $step))) (local.get $x))
      (v128.store16_lane 2 (local.tee $out (i32.add (local.get $out) (local.get $step))) (local.get $x))
      (v128.store16_lane 3 (local.tee $out (i32.add (local.get $out) (local.get $step))) (local.get $x))
      (local.set $out (i32.add (local.get $out) (local.get $step)))
      (br_if $four (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $end)))))

  ;; Plans a filter's outputs from the number `at` on, each `step` inputs after the last. For each it stores two addresses,
  ;; from `plan` to `planEnd`: that of its first input, and that of its taps. The taps start at 0, with a row of `rowBytes`
  ;; for each of `phases` places between two inputs. The input with the number `skipped` is at `from`.
  (func (export "plan")
    (param $at f64) (param $step f64) (param $phases f64) (param $rowBytes i32) (param $skipped f64) (param $from i32)
    (param $plan i32) (param $planEnd i32)
    (local $numbers v128) (local $phaseCount v128) (local $places v128) (local $inputs v128)
    (local.set $numbers (f64x2.add (f64x2.splat (local.get $at)) (v128.const f64x2 0 1)))
    (local.set $phaseCount (f64x2.splat (local.get $phases)))
    (loop $two
      (local.set $places (f64x2.floor (f64x2.add
        (f64x2.mul (f64x2.mul (local.get $numbers) (f64x2.splat (local.get $step))) (local.get $phaseCount))
        (v128.const f64x2 0.5 0.5))))
      (local.set $inputs (f64x2.floor (f64x2.div (local.get $places) (local.get $phaseCount))))
      (local.set $places (f64x2.sub (local.get $places) (f64x2.mul (local.get $inputs) (local.get $phaseCount))))
      (local.set $inputs (f64x2.sub (local.get $inputs) (f64x2.splat (local.get $skipped))))
      (v128.store (local.get $plan) (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23
        (i32x4.add (i32x4.splat (local.get $from)) (i32x4.shl (i32x4.trunc_sat_f64x2_s_zero (local.get $inputs)) (i32.const 3)))
        (i32x4.mul (i32x4.splat (local.get $rowBytes)) (i32x4.trunc_sat_f64x2_s_zero (local.get $places)))))
      (local.set $numbers (f64x2.add (local.get $numbers) (v128.const f64x2 2 2)))
      (br_if $two (i32.lt_u (local.tee $plan (i32.add (local.get $plan) (i32.const 16))) (local.get $planEnd)))))

  ;; Carries out a plan, whose inputs and taps are doubles, and stores floats from `out` to `outEnd`. It makes four at once,
  ;; so that none waits for its own sum.
  (func (export "filter") (param $plan i32) (param $rowBytes i32) (param $out i32) (param $outEnd i32)
    (local $inputs1 i32) (local $inputs2 i32) (local $inputs3 i32) (local $inputs4 i32)
    (local $taps1 i32) (local $taps2 i32) (local $taps3 i32) (local $taps4 i32)
    (local $sum1 v128) (local $sum2 v128) (local $sum3 v128) (local $sum4 v128) (local $at i32)
    (loop $four
      (local.set $inputs1 (i32.load (local.get $plan)))
      (local.set $taps1 (i32.load offset=4 (local.get $plan)))
      (local.set $inputs2 (i32.load offset=8 (local.get $plan)))
      (local.set $taps2 (i32.load offset=12 (local.get $plan)))
      (local.set $inputs3 (i32.load offset=16 (local.get $plan)))
      (local.set $taps3 (i32.load offset=20 (local.get $plan)))
      (local.set $inputs4 (i32.load offset=24 (local.get $plan)))
      (local.set $taps4 (i32.load offset=28 (local.get $plan)))
      (local.set $sum1 (local.tee $sum2 (local.tee $sum3 (local.tee $sum4 (v128.const i32x4 0 0 0 0)))))
      (local.set $at (i32.const 0))
      (loop $next
        (local.set $sum1 (f64x2.add (local.get $sum1) (f64x2.mul
          (v128.load (i32.add (local.get $taps1) (local.get $at)))
          (v128.load (i32.add (local.get $inputs1) (local.get $at))))))
        (local.set $sum2 (f64x2.add (local.get $sum2) (f64x2.mul
          (v128.load (i32.add (local.get $taps2) (local.get $at)))
          (v128.load (i32.add (local.get $inputs2) (local.get $at))))))
        (local.set $sum3 (f64x2.add (local.get $sum3) (f64x2.mul
          (v128.load (i32.add (local.get $taps3) (local.get $at)))
          (v128.load (i32.add (local.get $inputs3) (local.get $at))))))
        (local.set $sum4 (f64x2.add (local.get $sum4) (f64x2.mul
          (v128.load (i32.add (local.get $taps4) (local.get $at)))
          (v128.load (i32.add (local.get $inputs4) (local.get $at))))))
        (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $rowBytes))))
      (v128.store64_lane 0 (local.get $out) (f32x4.demote_f64x2_zero (f64x2.add
        (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $sum1) (local.get $sum2))
        (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $sum1) (local.get $sum2)))))
      (v128.store64_lane offset=8 0 (local.get $out) (f32x4.demote_f64x2_zero (f64x2.add
        (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $sum3) (local.get $sum4))
        (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $sum3) (local.get $sum4)))))
      (local.set $plan (i32.add (local.get $plan) (i32.const 32)))
      (br_if $four (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 16))) (local.get $outEnd)))))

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
