;; The edges of each way of checking an address, and of the copies and fills that are done in line.

(module
  (memory $guarded 1)
  (memory $wide i64 1)
  (memory $bytes 10 (pagesize 1))
  (memory $empty 0 (pagesize 1))
  (data (memory $guarded) (i32.const 0) "\01\02\03\04\05\06\07\08\09\0a\0b\0c\0d\0e\0f\10\11\12\13\14")

  (func (export "last in guard") (param i32) (result i32) (i32.load $guarded offset=0x3fffffc (local.get 0)))
  (func (export "past guard") (param i32) (result i32) (i32.load $guarded offset=0x4000000 (local.get 0)))
  (func (export "farthest") (param i32) (result i32) (i32.load $guarded offset=0xffffffff (local.get 0)))
  (func (export "grow") (param i32) (result i32) (memory.grow $guarded (local.get 0)))
  (func (export "wide") (param i64) (result i64) (i64.load $wide offset=8 (local.get 0)))
  (func (export "wide, wrapping") (param i64) (result i64) (i64.load $wide offset=0xfffffffffffffff8 (local.get 0)))
  (func (export "wide, constant") (result i64) (i64.load $wide offset=16 (i64.const -16)))
  (func (export "bytes") (param i32) (result i32) (i32.load $bytes offset=2 (local.get 0)))
  (func (export "empty") (param i32) (result i64) (i64.load $empty (local.get 0)))
  (func (export "grow empty") (param i32) (result i32) (memory.grow $empty (local.get 0)))

  (func (export "read") (param i32) (result i64) (i64.load $guarded (local.get 0)))
  (func (export "copy 19") (param i32 i32) (memory.copy $guarded $guarded (local.get 0) (local.get 1) (i32.const 19)))
  (func (export "fill 3") (param i32 i32) (memory.fill $guarded (local.get 0) (local.get 1) (i32.const 3)))
  (func (export "fill 11") (param i32 i32) (memory.fill $guarded (local.get 0) (local.get 1) (i32.const 11)))
  (func (export "fill 40") (param i32 i32) (memory.fill $guarded (local.get 0) (local.get 1) (i32.const 40)))
  (func (export "copy across") (param i32) (memory.copy $bytes $guarded (local.get 0) (i32.const 0) (i32.const 7))))

(assert_return (invoke "wide" (i64.const 65520)) (i64.const 0))
(assert_trap (invoke "wide" (i64.const 65521)) "out of bounds memory access")
(assert_trap (invoke "wide" (i64.const -8)) "out of bounds memory access")
(assert_trap (invoke "wide" (i64.const 0x100000000)) "out of bounds memory access")
(assert_trap (invoke "wide, wrapping" (i64.const 8)) "out of bounds memory access")
(assert_trap (invoke "wide, constant") "out of bounds memory access")

(assert_return (invoke "bytes" (i32.const 4)) (i32.const 0))
(assert_trap (invoke "bytes" (i32.const 5)) "out of bounds memory access")
(assert_trap (invoke "bytes" (i32.const -2)) "out of bounds memory access")
(assert_trap (invoke "empty" (i32.const 0)) "out of bounds memory access")
(assert_return (invoke "grow empty" (i32.const 7)) (i32.const 0))
(assert_trap (invoke "empty" (i32.const 0)) "out of bounds memory access")
(assert_return (invoke "grow empty" (i32.const 1)) (i32.const 7))
(assert_return (invoke "empty" (i32.const 0)) (i64.const 0))

(assert_trap (invoke "copy across" (i32.const 4)) "out of bounds memory access")
(assert_return (invoke "bytes" (i32.const 2)) (i32.const 0))
(invoke "copy across" (i32.const 3))
(assert_return (invoke "bytes" (i32.const 4)) (i32.const 0x07060504))

;; Overlap, in both directions.
(invoke "copy 19" (i32.const 1) (i32.const 0))
(assert_return (invoke "read" (i32.const 0)) (i64.const 0x0706050403020101))
(assert_return (invoke "read" (i32.const 13)) (i64.const 0x00131211100f0e0d))
(invoke "copy 19" (i32.const 0) (i32.const 2))
(assert_return (invoke "read" (i32.const 0)) (i64.const 0x0908070605040302))
(assert_return (invoke "read" (i32.const 13)) (i64.const 0x00130013_1211100f))

;; A trap comes before any write.
(assert_trap (invoke "copy 19" (i32.const 65518) (i32.const 0)) "out of bounds memory access")
(assert_trap (invoke "fill 40" (i32.const 65497) (i32.const 1)) "out of bounds memory access")
(assert_trap (invoke "fill 40" (i32.const -8) (i32.const 1)) "out of bounds memory access")
(assert_return (invoke "read" (i32.const 65497)) (i64.const 0))
(assert_return (invoke "read" (i32.const 65520)) (i64.const 0))
(assert_return (invoke "read" (i32.const 0)) (i64.const 0x0908070605040302))

(invoke "fill 40" (i32.const 65496) (i32.const 0x1ab))
(invoke "fill 11" (i32.const 65520) (i32.const -2))
(invoke "fill 3" (i32.const 65532) (i32.const 0x311))
(assert_return (invoke "read" (i32.const 65492)) (i64.const 0xabababab00000000))
(assert_return (invoke "read" (i32.const 65528)) (i64.const 0xab111111abfefefe))

(assert_trap (invoke "last in guard" (i32.const -1)) "out of bounds memory access")
(assert_trap (invoke "past guard" (i32.const 0)) "out of bounds memory access")
(assert_trap (invoke "past guard" (i32.const -1)) "out of bounds memory access")
(assert_trap (invoke "farthest" (i32.const 1)) "out of bounds memory access")
(assert_trap (invoke "farthest" (i32.const -1)) "out of bounds memory access")
(assert_return (invoke "grow" (i32.const 1024)) (i32.const 1))
(assert_return (invoke "past guard" (i32.const 65532)) (i32.const 0))
(assert_trap (invoke "past guard" (i32.const 65533)) "out of bounds memory access")

;; An array is filled a vector at a time, and then singly.
(module
  (type $shorts (array (mut i16)))
  (func (export "sum") (param $length i32) (param $start i32) (param $count i32) (result i32)
    (local $array (ref $shorts)) (local $sum i32)
    (local.set $array (array.new $shorts (i32.const 0x10001) (local.get $length)))
    (array.fill $shorts (local.get $array) (local.get $start) (i32.const 100) (local.get $count))
    (loop $next
      (if (local.get $length) (then
        (local.set $length (i32.sub (local.get $length) (i32.const 1)))
        (local.set $sum (i32.add (local.get $sum) (array.get_u $shorts (local.get $array) (local.get $length))))
        (br $next))))
    (local.get $sum)))

(assert_return (invoke "sum" (i32.const 0) (i32.const 0) (i32.const 0)) (i32.const 0))
(assert_return (invoke "sum" (i32.const 7) (i32.const 7) (i32.const 0)) (i32.const 7))
(assert_return (invoke "sum" (i32.const 21) (i32.const 1) (i32.const 19)) (i32.const 1902))
(assert_return (invoke "sum" (i32.const 16) (i32.const 8) (i32.const 8)) (i32.const 808))
(assert_trap (invoke "sum" (i32.const 16) (i32.const 8) (i32.const 9)) "out of bounds array access")
(assert_trap (invoke "sum" (i32.const 16) (i32.const 8) (i32.const -4)) "out of bounds array access")

;; Short copies are done in line, and long or upward ones are not. Element `i` starts as `i`, and the result is
;; the sum of each element times its index.
(module
  (type $shorts (array (mut i16)))
  (type $box (struct (field i32)))
  (type $boxes (array (mut (ref null $box))))
  (func (export "copy") (param $to i32) (param $from i32) (param $count i32) (result i32 i32)
    (local $shorts (ref $shorts)) (local $boxes (ref $boxes)) (local $i i32) (local $a i32) (local $b i32)
    (local.set $shorts (array.new_default $shorts (i32.const 200)))
    (local.set $boxes (array.new_default $boxes (i32.const 200)))
    (loop $next
      (array.set $shorts (local.get $shorts) (local.get $i) (local.get $i))
      (array.set $boxes (local.get $boxes) (local.get $i) (struct.new $box (local.get $i)))
      (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 200))))
    (array.copy $shorts $shorts (local.get $shorts) (local.get $to) (local.get $shorts) (local.get $from) (local.get $count))
    (array.copy $boxes $boxes (local.get $boxes) (local.get $to) (local.get $boxes) (local.get $from) (local.get $count))
    (loop $next
      (local.set $i (i32.sub (local.get $i) (i32.const 1)))
      (i32.mul (local.get $i) (array.get_u $shorts (local.get $shorts) (local.get $i)))
      (local.set $a (i32.add (local.get $a)))
      (i32.mul (local.get $i) (struct.get $box 0 (array.get $boxes (local.get $boxes) (local.get $i))))
      (local.set $b (i32.add (local.get $b)))
      (br_if $next (local.get $i)))
    (local.get $a) (local.get $b)))

(assert_return (invoke "copy" (i32.const 0) (i32.const 200) (i32.const 0)) (i32.const 2646700) (i32.const 2646700))
(assert_return (invoke "copy" (i32.const 3) (i32.const 4) (i32.const 13)) (i32.const 2646817) (i32.const 2646817))
(assert_return (invoke "copy" (i32.const 4) (i32.const 3) (i32.const 13)) (i32.const 2646570) (i32.const 2646570))
(assert_return (invoke "copy" (i32.const 1) (i32.const 2) (i32.const 128)) (i32.const 2654956) (i32.const 2654956))
(assert_return (invoke "copy" (i32.const 1) (i32.const 2) (i32.const 129)) (i32.const 2655085) (i32.const 2655085))
(assert_return (invoke "copy" (i32.const 10) (i32.const 195) (i32.const 5)) (i32.const 2657800) (i32.const 2657800))
(assert_trap (invoke "copy" (i32.const 0) (i32.const 196) (i32.const 5)) "out of bounds array access")
(assert_trap (invoke "copy" (i32.const 196) (i32.const 197) (i32.const 5)) "out of bounds array access")
(assert_trap (invoke "copy" (i32.const 201) (i32.const 201) (i32.const 0)) "out of bounds array access")
(assert_trap (invoke "copy" (i32.const 0) (i32.const -1) (i32.const 2)) "out of bounds array access")

;; An array that never escapes is written by vectors and read by elements, and the other way round.
(module
  (type $ints (array (mut i32)))
  (func (export "local arrays") (param i32) (result i32 i32 i32)
    (local $a (ref $ints)) (local $b (ref $ints))
    (local.set $a (array.new $ints (local.get 0) (i32.const 5)))
    (local.set $b (array.new_fixed $ints 4 (i32.const 1) (i32.const 2) (i32.const 3) (i32.const 4)))
    (array.get $ints (local.get $a) (i32.const 2))
    (array.copy $ints $ints (local.get $a) (i32.const 0) (local.get $b) (i32.const 0) (i32.const 4))
    (array.get $ints (local.get $a) (i32.const 2))
    (array.get $ints (local.get $a) (i32.const 4))))

(assert_return (invoke "local arrays" (i32.const 9)) (i32.const 9) (i32.const 3) (i32.const 9))
