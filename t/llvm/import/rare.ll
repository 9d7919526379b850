; Instructions and constants that C seldom gives.
@format = private constant [6 x i8] c"%llx\0A\00"
@words = global [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@pairs = global [2 x {i8, ptr}] [{i8, ptr} zeroinitializer,
                                 {i8, ptr} {i8 1, ptr getelementptr (i8, ptr @words, i32 8)}]
@wide = global i128 u0x0123456789abcdeffedcba9876543210
@signalling = global float 0x7FF0000020000000
@"a name" = global i32 3
@middle = alias i32, getelementptr (i32, ptr @words, i32 1)

declare i32 @printf(ptr, ...)

define internal void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define internal void @show32(i32 %value) {
  %wide = zext i32 %value to i64
  call void @show(i64 %wide)
  ret void
}

define internal void @constants() {
  %address = load ptr, ptr getelementptr ([2 x {i8, ptr}], ptr @pairs, i32 0, i32 1, i32 1)
  %third = load i32, ptr %address
  call void @show32(i32 %third)
  %second = load i32, ptr @middle
  call void @show32(i32 %second)
  %wide = load volatile i128, ptr @wide
  %shifted = lshr i128 %wide, 40
  %part = trunc i128 %shifted to i64
  call void @show(i64 %part)
  %nan = load volatile i32, ptr @signalling
  call void @show32(i32 %nan)
  call void @show32(i32 sub (i32 ptrtoint (ptr @middle to i32), i32 ptrtoint (ptr @words to i32)))
  ret void
}

define internal void @aggregates(i32 %n) {
  %inner = insertvalue {ptr, [2 x i32]} {ptr @words, [2 x i32] [i32 1, i32 2]}, i32 %n, 1, 0
  %slot = alloca {ptr, [2 x i32]}
  store {ptr, [2 x i32]} %inner, ptr %slot
  %back = load volatile {ptr, [2 x i32]}, ptr %slot
  %pointer = extractvalue {ptr, [2 x i32]} %back, 0
  %index = extractvalue {ptr, [2 x i32]} %back, 1, 0
  %address = getelementptr <4 x i32>, ptr %pointer, i32 0, i32 %index
  %word = load i32, ptr %address
  call void @show32(i32 %word)
  ret void
}

define internal void @vectors(i32 %n) {
  %indices = insertelement <2 x i32> <i32 1, i32 poison>, i32 %n, i32 1
  %addresses = getelementptr i32, ptr @words, <2 x i32> %indices
  %address = extractelement <2 x ptr> %addresses, i32 1
  %word = load i32, ptr %address
  call void @show32(i32 %word)
  %same = icmp eq <2 x ptr> %addresses, <ptr @middle, ptr null>
  %mask = bitcast <2 x i1> %same to i2
  %bits = zext i2 %mask to i32
  call void @show32(i32 %bits)
  %floats = sitofp <2 x i32> %indices to <2 x double>
  %powers = call <2 x double> @llvm.exp2(<2 x double> %floats)
  %sum = call double @llvm.vector.reduce.fadd(double 0.5, <2 x double> %powers)
  %sum.bits = bitcast double %sum to i64
  call void @show(i64 %sum.bits)
  ret void
}

define internal void @intrinsics(i32 %n) {
  %order = call i32 @llvm.scmp.i32.i32(i32 -1, i32 %n)
  call void @show32(i32 %order)
  %unsigned = call i32 @llvm.ucmp.i32.i32(i32 -1, i32 %n)
  call void @show32(i32 %unsigned)
  %real = sitofp i32 %n to double
  %big = fmul double %real, 1.0e10
  %clamped = call i32 @llvm.fptosi.sat.i32.f64(double %big)
  call void @show32(i32 %clamped)
  %parts = call {double, i32} @llvm.frexp.f64.i32(double %big)
  %exponent = extractvalue {double, i32} %parts, 1
  call void @show32(i32 %exponent)
  %zero = sub i32 %n, 3
  %zeros = call i32 @llvm.ctlz.i32(i32 %zero, i1 false)
  call void @show32(i32 %zeros)
  ret void
}

; A million rounds need the tail call.
define internal i32 @count(i32 %left, i32 %sum) noinline {
  %done = icmp eq i32 %left, 0
  br i1 %done, label %stop, label %again
stop:
  ret i32 %sum
again:
  %fewer = sub i32 %left, 1
  %more = add i32 %sum, %left
  %result = musttail call i32 @count(i32 %fewer, i32 %more)
  ret i32 %result
}

; Uses stand before their definitions, two cases share an edge, and nothing reaches one block.
define internal i32 @blocks(i32 %n) {
  br label %choose
join:
  %value = phi i32 [%twice, %choose], [%twice, %choose], [7, %other], [%self, %orphan]
  ret i32 %value
orphan:
  %self = add i32 %self, 1
  br label %join
other:
  br label %join
choose:
  %twice = shl i32 %n, 1
  switch i32 %n, label %other [i32 2, label %join  i32 3, label %join]
}

define i32 @main() {
  %n = load volatile i32, ptr @"a name"
  call void @constants()
  call void @aggregates(i32 %n)
  call void @vectors(i32 %n)
  call void @intrinsics(i32 %n)
  %sum = call i32 @count(i32 1000000, i32 %n)
  call void @show32(i32 %sum)
  %chosen = call i32 @blocks(i32 %n)
  call void @show32(i32 %chosen)
  ret i32 0
}
