;; From samples to levels. reference.ts is the same in plain TypeScript, and a test compares them.
;;
;; The four lanes of each vector are: first channel low band, second channel low band,
;; first channel high band, second channel high band.
(module
  ;; Memory 0..79 holds the feedback a1 and a2 of the high-pass, those of the low-pass, and the square of their gain.
  ;; From 80 on is what one call leaves for the next: seven filter states, the frame's energy, the highest energy of
  ;; any frame, the frame's count of steps, and its phase.
  (memory (export "memory") 8)

  ;; Turns the 16-bit samples from `from` to `end`, a multiple of 8 of them, into floats with a full scale of 1. Returns
  ;; how many have a size of more than `limit`.
  (func (export "widen") (param $from i32) (param $end i32) (param $to i32) (param $limit i32) (result i32)
    (local $eight v128) (local $scale v128) (local $limits v128) (local $counts v128)
    (local.set $scale (f32x4.splat (f32.const 0x1p-15)))
    (local.set $limits (i16x8.splat (local.get $limit)))
    (loop $next
      (local.set $eight (v128.load (local.get $from)))
      (local.set $counts
        (i16x8.add (local.get $counts) (i16x8.min_u
          (i16x8.sub_sat_u (i16x8.abs (local.get $eight)) (local.get $limits))
          (v128.const i16x8 1 1 1 1 1 1 1 1))))
      (v128.store (local.get $to)
        (f32x4.mul (local.get $scale) (f32x4.convert_i32x4_s (i32x4.extend_low_i16x8_s (local.get $eight)))))
      (v128.store offset=16 (local.get $to)
        (f32x4.mul (local.get $scale) (f32x4.convert_i32x4_s (i32x4.extend_high_i16x8_s (local.get $eight)))))
      (local.set $to (i32.add (local.get $to) (i32.const 32)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $end))))
    (call $addLanes (i32x4.extadd_pairwise_i16x8_u (local.get $counts))))

  (func $addLanes (param $counts v128) (result i32)
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $counts)) (i32x4.extract_lane 1 (local.get $counts)))
      (i32.add (i32x4.extract_lane 2 (local.get $counts)) (i32x4.extract_lane 3 (local.get $counts)))))

  ;; Counts the floats from `from` to `end`, a multiple of 8 of them, whose square is `square` or more.
  (func (export "countAbove") (param $from i32) (param $end i32) (param $square f32) (result i32)
    (local $counts v128) (local $squares v128) (local $a v128) (local $b v128)
    (local.set $squares (f32x4.splat (local.get $square)))
    (loop $next
      (local.set $a (v128.load (local.get $from)))
      (local.set $b (v128.load offset=16 (local.get $from)))
      (local.set $counts (i32x4.sub (local.get $counts) (i32x4.add
        (f32x4.ge (f32x4.mul (local.get $a) (local.get $a)) (local.get $squares))
        (f32x4.ge (f32x4.mul (local.get $b) (local.get $b)) (local.get $squares)))))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 32))) (local.get $end))))
    (call $addLanes (local.get $counts)))

  ;; Filters the pairs of floats from `from` to `end`, summing `stride` pairs into each step. Stores the mean
  ;; energy of each finished frame at `out`, and returns where the next frame would go.
  (func (export "measure")
    (param $from i32) (param $end i32) (param $out i32) (param $stride i32) (param $sampleRate i32) (result i32)
    (local $x v128) (local $x1 v128) (local $d v128) (local $d1 v128) (local $y v128) (local $y1 v128) (local $y2 v128)
    (local $e v128) (local $e1 v128) (local $z v128) (local $z1 v128) (local $z2 v128) (local $energy v128)
    (local $steps i32) (local $phase i32) (local $stepEnd i32) (local $tiny v128)
    (local.set $x1 (v128.load (i32.const 80)))
    (local.set $d1 (v128.load (i32.const 96)))
    (local.set $y1 (v128.load (i32.const 112)))
    (local.set $y2 (v128.load (i32.const 128)))
    (local.set $e1 (v128.load (i32.const 144)))
    (local.set $z1 (v128.load (i32.const 160)))
    (local.set $z2 (v128.load (i32.const 176)))
    (local.set $energy (v128.load (i32.const 192)))
    (local.set $steps (i32.load (i32.const 224)))
    (local.set $phase (i32.load (i32.const 228)))

    (loop $step
      (local.set $stepEnd (i32.add (local.get $from) (i32.shl (local.get $stride) (i32.const 3))))
      (local.set $x (v128.load64_splat (local.get $from)))
      (loop $pair
        (if (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 8))) (local.get $stepEnd))
          (then
            (local.set $x (f32x4.add (local.get $x) (v128.load64_splat (local.get $from))))
            (br $pair))))

      ;; A Butterworth high-pass takes the difference of its input twice, and a low-pass the sum. Each output is used
      ;; last in the next, since that wait is what limits the speed.
      (local.set $d (f32x4.sub (local.get $x) (local.get $x1)))
      (local.set $y (f32x4.sub
        (f32x4.sub (f32x4.sub (local.get $d) (local.get $d1)) (f32x4.mul (v128.load (i32.const 16)) (local.get $y2)))
        (f32x4.mul (v128.load (i32.const 0)) (local.get $y1))))
      (local.set $e (f32x4.add (local.get $y) (local.get $y1)))
      (local.set $z (f32x4.sub
        (f32x4.sub (f32x4.add (local.get $e) (local.get $e1)) (f32x4.mul (v128.load (i32.const 48)) (local.get $z2)))
        (f32x4.mul (v128.load (i32.const 32)) (local.get $z1))))
      (local.set $x1 (local.get $x))
      (local.set $d1 (local.get $d))
      (local.set $y2 (local.get $y1))
      (local.set $y1 (local.get $y))
      (local.set $e1 (local.get $e))
      (local.set $z2 (local.get $z1))
      (local.set $z1 (local.get $z))

      (local.set $energy (f32x4.add (local.get $energy) (f32x4.mul (local.get $z) (local.get $z))))
      (local.set $steps (i32.add (local.get $steps) (i32.const 1)))

      ;; The phase counts in hundredths of a sample, so frames stay on the 10 ms grid at any rate.
      (local.set $phase (i32.add (local.get $phase) (i32.mul (local.get $stride) (i32.const 100))))
      (if (i32.ge_u (local.get $phase) (local.get $sampleRate))
        (then
          (v128.store (i32.const 208) (f32x4.max (v128.load (i32.const 208)) (local.get $energy)))
          (v128.store (local.get $out) (f32x4.mul
            (v128.load (i32.const 64))
            (f32x4.div (local.get $energy) (f32x4.splat (f32.convert_i32_s (local.get $steps))))))
          (local.set $out (i32.add (local.get $out) (i32.const 16)))
          (local.set $phase (i32.sub (local.get $phase) (local.get $sampleRate)))
          (local.set $energy (v128.const i32x4 0 0 0 0))
          (local.set $steps (i32.const 0))
          ;; A state that decays through silence would reach the subnormal floats, which are very slow.
          (local.set $tiny (f32x4.splat (f32.const 1e-10)))
          (local.set $y1 (v128.and (local.get $y1) (f32x4.gt (f32x4.abs (local.get $y1)) (local.get $tiny))))
          (local.set $y2 (v128.and (local.get $y2) (f32x4.gt (f32x4.abs (local.get $y2)) (local.get $tiny))))
          (local.set $z1 (v128.and (local.get $z1) (f32x4.gt (f32x4.abs (local.get $z1)) (local.get $tiny))))
          (local.set $z2 (v128.and (local.get $z2) (f32x4.gt (f32x4.abs (local.get $z2)) (local.get $tiny))))))
      (br_if $step (i32.lt_u (local.get $from) (local.get $end))))

    (v128.store (i32.const 80) (local.get $x1))
    (v128.store (i32.const 96) (local.get $d1))
    (v128.store (i32.const 112) (local.get $y1))
    (v128.store (i32.const 128) (local.get $y2))
    (v128.store (i32.const 144) (local.get $e1))
    (v128.store (i32.const 160) (local.get $z1))
    (v128.store (i32.const 176) (local.get $z2))
    (v128.store (i32.const 192) (local.get $energy))
    (i32.store (i32.const 224) (local.get $steps))
    (i32.store (i32.const 228) (local.get $phase))
    (local.get $out))

  ;; Turns the energies from `from` to `end` into decibels, none below `lowest`. Each lane goes to a row of its own:
  ;; the first at `out`, and the others 4096 bytes apart.
  (func (export "toDecibels") (param $from i32) (param $end i32) (param $out i32) (param $lowest f32)
    (local $x v128) (local $octaves v128) (local $s v128) (local $s2 v128) (local $one v128)
    (local.set $one (v128.const f32x4 1 1 1 1))
    (loop $next
      ;; x is 2 to the power `octaves`, times a number that is within √2 of 1.
      (local.set $x (v128.load (local.get $from)))
      (local.set $octaves (i32x4.shr_s
        (i32x4.sub (local.get $x) (v128.const f32x4 0.70710678 0.70710678 0.70710678 0.70710678))
        (i32.const 23)))
      (local.set $x (i32x4.sub (local.get $x) (i32x4.shl (local.get $octaves) (i32.const 23))))
      ;; The logarithm of that number is 2 (s + s³/3 + s⁵/5 + s⁷/7), to the precision of a float.
      (local.set $s (f32x4.div (f32x4.sub (local.get $x) (local.get $one)) (f32x4.add (local.get $x) (local.get $one))))
      (local.set $s2 (f32x4.mul (local.get $s) (local.get $s)))
      (local.set $x (f32x4.mul (local.get $s2) (f32x4.splat (f32.const 0.14285714))))
      (local.set $x (f32x4.mul (local.get $s2) (f32x4.add (local.get $x) (f32x4.splat (f32.const 0.2)))))
      (local.set $x (f32x4.mul (local.get $s2) (f32x4.add (local.get $x) (f32x4.splat (f32.const 0.33333333)))))
      (local.set $x (f32x4.mul (local.get $s) (f32x4.add (local.get $x) (local.get $one))))
      (local.set $x (f32x4.pmax
        (f32x4.splat (local.get $lowest))
        (f32x4.add
          (f32x4.mul (local.get $x) (f32x4.splat (f32.const 8.68588964))) ;; 20 / ln 10
          (f32x4.mul (f32x4.convert_i32x4_s (local.get $octaves)) (f32x4.splat (f32.const 3.01029996)))))) ;; 10 lg 2
      (v128.store32_lane 0 (local.get $out) (local.get $x))
      (v128.store32_lane offset=4096 1 (local.get $out) (local.get $x))
      (v128.store32_lane offset=8192 2 (local.get $out) (local.get $x))
      (v128.store32_lane offset=12288 3 (local.get $out) (local.get $x))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $end))))))
