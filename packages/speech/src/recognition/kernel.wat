;; The decoder's last layer. The model's own graph turns all of these weights into floats at every step.
(module
  (memory (export "memory") 160)

  ;; Stores, as a float, the dot product of each row of bytes with the 16-bit numbers from `state` to `stateEnd`.
  ;; A row's length is a multiple of 16.
  (func (export "project") (param $rows i32) (param $state i32) (param $stateEnd i32) (param $out i32) (param $outEnd i32)
    (local $at i32) (local $weights v128) (local $sums v128)
    (loop $row
      (local.set $at (local.get $state))
      (local.set $sums (v128.const i32x4 0 0 0 0))
      (loop $sixteen
        (local.set $weights (v128.load (local.get $rows)))
        (local.set $sums
          (i32x4.add (local.get $sums)
            (i32x4.add
              (i32x4.dot_i16x8_s (i16x8.extend_low_i8x16_u (local.get $weights)) (v128.load (local.get $at)))
              (i32x4.dot_i16x8_s (i16x8.extend_high_i8x16_u (local.get $weights)) (v128.load offset=16 (local.get $at))))))
        (local.set $rows (i32.add (local.get $rows) (i32.const 16)))
        (br_if $sixteen (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 32))) (local.get $stateEnd))))
      (f32.store (local.get $out)
        (f32.convert_i32_s
          (i32.add
            (i32.add (i32x4.extract_lane 0 (local.get $sums)) (i32x4.extract_lane 1 (local.get $sums)))
            (i32.add (i32x4.extract_lane 2 (local.get $sums)) (i32x4.extract_lane 3 (local.get $sums))))))
      (br_if $row (i32.lt_u (local.tee $out (i32.add (local.get $out) (i32.const 4))) (local.get $outEnd))))))
