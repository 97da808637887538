;; A hint moves code and never changes a result, whether it is right or wrong.

(module
  (func (export "choose") (param i32) (result i32 i32)
    (@metadata.code.branch_hint "\00")
    (if (result i32) (local.get 0) (then (i32.const 1)) (else (i32.const 2)))
    (@metadata.code.branch_hint "\01")
    (if (result i32) (local.get 0) (then (i32.const 3)) (else (i32.const 4))))

  ;; The back edge is said to be rare, and the exit to be likely.
  (func (export "sum") (param $n i32) (result i32) (local $sum i32)
    block $done
      loop $again
        (i32.eqz (local.get $n))
        (@metadata.code.branch_hint "\01")
        br_if $done
        (local.set $sum (i32.add (local.get $sum) (local.get $n)))
        (local.tee $n (i32.sub (local.get $n) (i32.const 1)))
        (@metadata.code.branch_hint "\00")
        br_if $again
      end
    end
    local.get $sum))

(assert_return (invoke "choose" (i32.const 5)) (i32.const 1) (i32.const 3))
(assert_return (invoke "choose" (i32.const 0)) (i32.const 2) (i32.const 4))
(assert_return (invoke "sum" (i32.const 0)) (i32.const 0))
(assert_return (invoke "sum" (i32.const 1000)) (i32.const 500500))

;; A custom section cannot make a module invalid: these hints are cut short, name no function, or miss a branch.
(module
  (@custom "metadata.code.branch_hint" (before code) "\05\00")
  (func (export "one") (result i32) (i32.const 1)))
(assert_return (invoke "one") (i32.const 1))
(module
  (@custom "metadata.code.branch_hint" (before code) "\02" "\00\01\01\01\01" "\63\01\7f\01\00")
  (func (export "one") (result i32) (i32.const 1)))
(assert_return (invoke "one") (i32.const 1))
