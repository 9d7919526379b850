;; Tail calls between two instances, by turns with one argument and with more than fit in registers,
;; and with results that go through memory. The stack would not hold them as plain calls.
(module $narrow
  (type $wide (func (param i32 i64 i64 i64 i64 i64 i64 i64 i64 i64
                           f64 f64 f64 f64 f64 f64 f64 f64 f32 v128)
                    (result i64 f64 f32 v128 i64 i64)))
  (table (export "table") 1 funcref)
  (func (export "narrow") (param i32) (result i64 f64 f32 v128 i64 i64)
    (return_call_indirect (type $wide) (local.get 0)
      (i64.const 1) (i64.const 2) (i64.const 3) (i64.const 4) (i64.const 5) (i64.const 6)
      (i64.const 7) (i64.const 8) (i64.const 9)
      (f64.const 1) (f64.const 2) (f64.const 3) (f64.const 4) (f64.const 5) (f64.const 6)
      (f64.const 7) (f64.const 8) (f32.const 9) (v128.const i32x4 1 2 3 4)
      (i32.const 0))))
(register "narrow" $narrow)

(module
  (import "narrow" "table" (table 1 funcref))
  (import "narrow" "narrow" (func $narrow (param i32) (result i64 f64 f32 v128 i64 i64)))
  (elem (i32.const 0) $wide)
  (func $wide (param i32 i64 i64 i64 i64 i64 i64 i64 i64 i64
                     f64 f64 f64 f64 f64 f64 f64 f64 f32 v128)
              (result i64 f64 f32 v128 i64 i64)
    (if (local.get 0) (then (return_call $narrow (i32.sub (local.get 0) (i32.const 1)))))
    (local.get 9) (local.get 17) (local.get 18) (local.get 19) (local.get 1) (local.get 7)))

(assert_return (invoke $narrow "narrow" (i32.const 500000))
  (i64.const 9) (f64.const 8) (f32.const 9) (v128.const i32x4 1 2 3 4) (i64.const 1) (i64.const 7))

;; Arguments on the stack that change places.
(module
  (func $turn (export "turn") (param i32 i64 i64 i64 i64 i64 i64 i64 i64 i64 i64) (result i64 i64)
    (if (i32.eqz (local.get 0)) (then (return (local.get 1) (local.get 10))))
    (return_call $turn (i32.sub (local.get 0) (i32.const 1))
      (local.get 2) (local.get 3) (local.get 4) (local.get 5) (local.get 6) (local.get 7)
      (local.get 8) (local.get 9) (local.get 10) (local.get 1))))

(assert_return
  (invoke "turn" (i32.const 500003) (i64.const 0) (i64.const 1) (i64.const 2) (i64.const 3)
    (i64.const 4) (i64.const 5) (i64.const 6) (i64.const 7) (i64.const 8) (i64.const 9))
  (i64.const 3) (i64.const 2))

;; Endless recursion is a trap even where nothing follows the call, and the instance lives on.
(module
  (func $endless (export "endless") (call $endless))
  (func $sum (export "sum") (param i64) (result i64)
    (if (result i64) (i64.eqz (local.get 0))
      (then (i64.const 0))
      (else (i64.add (local.get 0) (call $sum (i64.sub (local.get 0) (i64.const 1))))))))

(assert_exhaustion (invoke "endless") "call stack exhausted")
(assert_exhaustion (invoke "sum" (i64.const -1)) "call stack exhausted")
(assert_return (invoke "sum" (i64.const 10000)) (i64.const 50005000))
