;; The per-sample loops. reference-kernel.ts is the same in plain TypeScript, and a test compares them.
;;
;; The four lanes of each vector are: first channel low band, second channel low band,
;; first channel high band, second channel high band.
(module
  (memory (export "memory") 16)

  ;; Memory 0..159 holds the coefficients b0, b1, b2, a1, a2 of two biquads. From 160 on, what one call
  ;; leaves for the next: the four filter states, the frame's energy, its count of steps, and its phase.

  ;; Turns `count` 16-bit samples, rounded up to a multiple of 8, into floats with a full scale of 1.
  (func (export "widen") (param $from i32) (param $to i32) (param $count i32)
    (local $end i32) (local $eight v128) (local $scale v128)
    (local.set $end (i32.add (local.get $from) (i32.shl (local.get $count) (i32.const 1))))
    (local.set $scale (f32x4.splat (f32.const 0x1p-15)))
    (loop $next
      (local.set $eight (v128.load (local.get $from)))
      (v128.store (local.get $to)
        (f32x4.mul (local.get $scale) (f32x4.convert_i32x4_s (i32x4.extend_low_i16x8_s (local.get $eight)))))
      (v128.store offset=16 (local.get $to)
        (f32x4.mul (local.get $scale) (f32x4.convert_i32x4_s (i32x4.extend_high_i16x8_s (local.get $eight)))))
      (local.set $to (i32.add (local.get $to) (i32.const 32)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $end)))))

  ;; Counts the floats from `from` to `end`, a multiple of 4 of them, whose size is `level` or more.
  (func (export "countAbove") (param $from i32) (param $end i32) (param $level f32) (result i32)
    (local $counts v128) (local $levels v128)
    (local.set $levels (f32x4.splat (local.get $level)))
    (loop $next
      (local.set $counts
        (i32x4.sub (local.get $counts) (f32x4.ge (f32x4.abs (v128.load (local.get $from))) (local.get $levels))))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $end))))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $counts)) (i32x4.extract_lane 1 (local.get $counts)))
      (i32.add (i32x4.extract_lane 2 (local.get $counts)) (i32x4.extract_lane 3 (local.get $counts)))))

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

  ;; Filters the pairs of floats from `from` to `end`, summing `stride` pairs into each step. Stores the mean
  ;; energy of each finished frame at `out`, and returns where the next frame would go.
  (func (export "measure")
    (param $from i32) (param $end i32) (param $out i32) (param $stride i32) (param $sampleRate i32) (result i32)
    (local $x v128) (local $y v128) (local $energy v128)
    (local $s1 v128) (local $s2 v128) (local $s3 v128) (local $s4 v128)
    (local $steps i32) (local $phase i32) (local $stepEnd i32)
    (local.set $s1 (v128.load (i32.const 160)))
    (local.set $s2 (v128.load (i32.const 176)))
    (local.set $s3 (v128.load (i32.const 192)))
    (local.set $s4 (v128.load (i32.const 208)))
    (local.set $energy (v128.load (i32.const 224)))
    (local.set $steps (i32.load (i32.const 240)))
    (local.set $phase (i32.load (i32.const 244)))

    (loop $step
      (local.set $x (v128.const i32x4 0 0 0 0))
      (local.set $stepEnd (i32.add (local.get $from) (i32.shl (local.get $stride) (i32.const 3))))
      (loop $pair
        (local.set $x (f32x4.add (local.get $x) (v128.load64_splat (local.get $from))))
        (br_if $pair (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 8))) (local.get $stepEnd))))

      (local.set $y (f32x4.add (f32x4.mul (v128.load (i32.const 0)) (local.get $x)) (local.get $s1)))
      (local.set $s1 (f32x4.sub
        (f32x4.add (f32x4.mul (v128.load (i32.const 16)) (local.get $x)) (local.get $s2))
        (f32x4.mul (v128.load (i32.const 48)) (local.get $y))))
      (local.set $s2 (f32x4.sub
        (f32x4.mul (v128.load (i32.const 32)) (local.get $x))
        (f32x4.mul (v128.load (i32.const 64)) (local.get $y))))

      (local.set $x (f32x4.add (f32x4.mul (v128.load (i32.const 80)) (local.get $y)) (local.get $s3)))
      (local.set $s3 (f32x4.sub
        (f32x4.add (f32x4.mul (v128.load (i32.const 96)) (local.get $y)) (local.get $s4))
        (f32x4.mul (v128.load (i32.const 128)) (local.get $x))))
      (local.set $s4 (f32x4.sub
        (f32x4.mul (v128.load (i32.const 112)) (local.get $y))
        (f32x4.mul (v128.load (i32.const 144)) (local.get $x))))

      (local.set $energy (f32x4.add (local.get $energy) (f32x4.mul (local.get $x) (local.get $x))))
      (local.set $steps (i32.add (local.get $steps) (i32.const 1)))

      ;; The phase counts in hundredths of a sample, so frames stay on the 10 ms grid at any rate.
      (local.set $phase (i32.add (local.get $phase) (i32.mul (local.get $stride) (i32.const 100))))
      (if (i32.ge_u (local.get $phase) (local.get $sampleRate))
        (then
          (v128.store (local.get $out)
            (f32x4.div (local.get $energy) (f32x4.splat (f32.convert_i32_u (local.get $steps)))))
          (local.set $out (i32.add (local.get $out) (i32.const 16)))
          (local.set $phase (i32.sub (local.get $phase) (local.get $sampleRate)))
          (local.set $energy (v128.const i32x4 0 0 0 0))
          (local.set $steps (i32.const 0))
          ;; A state that decays through silence would reach the subnormal floats, which are very slow.
          (local.set $y (f32x4.splat (f32.const 1e-10)))
          (local.set $s1 (v128.and (local.get $s1) (f32x4.gt (f32x4.abs (local.get $s1)) (local.get $y))))
          (local.set $s2 (v128.and (local.get $s2) (f32x4.gt (f32x4.abs (local.get $s2)) (local.get $y))))
          (local.set $s3 (v128.and (local.get $s3) (f32x4.gt (f32x4.abs (local.get $s3)) (local.get $y))))
          (local.set $s4 (v128.and (local.get $s4) (f32x4.gt (f32x4.abs (local.get $s4)) (local.get $y))))))
      (br_if $step (i32.lt_u (local.get $from) (local.get $end))))

    (v128.store (i32.const 160) (local.get $s1))
    (v128.store (i32.const 176) (local.get $s2))
    (v128.store (i32.const 192) (local.get $s3))
    (v128.store (i32.const 208) (local.get $s4))
    (v128.store (i32.const 224) (local.get $energy))
    (i32.store (i32.const 240) (local.get $steps))
    (i32.store (i32.const 244) (local.get $phase))
    (local.get $out)))
