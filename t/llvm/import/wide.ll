; Integers of more than 128 bits, as clang makes of the bit-fields in packed structs.
@format = private constant [21 x i8] c"%llx %llx %llx %llx\0A\00"
@field = global [26 x i8] c"\F1\02\83\04\05\96\07\08\A9\0A\0B\0C\BD\0E\0F\90\C1\12\13\14\15\16\17\18\D9\1A"
@shown = global [4 x i64] zeroinitializer

declare i32 @printf(ptr, ...)

define void @show() {
  %a = load i64, ptr @shown
  %b = load i64, ptr getelementptr (i64, ptr @shown, i32 1)
  %c = load i64, ptr getelementptr (i64, ptr @shown, i32 2)
  %d = load i64, ptr getelementptr (i64, ptr @shown, i32 3)
  call i32 (ptr, ...) @printf(ptr @format, i64 %a, i64 %b, i64 %c, i64 %d)
  ret void
}

define i32 @main() {
entry:
  %start = load volatile i200, ptr @field, align 1
  br label %round
round:
  %x = phi i200 [%start, %entry], [%next, %round]
  %count = phi i32 [0, %entry], [%more, %round]
  %short = trunc i200 %x to i136
  %up = shl i136 %short, 3
  %down = ashr i136 %up, 70
  %long = sext i136 %down to i256
  store i256 %long, ptr @shown, align 8
  call void @show()
  %half = trunc i200 %x to i72
  %signed = sext i72 %half to i200
  %moved = shl i200 %signed, 64
  %top = lshr i200 %x, 131
  %mixed = xor i200 %moved, %top
  %masked = and i200 %mixed, -340282366920938463463374607431768211457
  %byte = zext i32 %count to i200
  %marked = or i200 %masked, %byte
  %less = icmp slt i200 %marked, %x
  %below = icmp ult i200 %marked, %x
  %near = xor i200 %x, 9223372036854775808
  %above = icmp sge i200 %near, %x
  %same = icmp eq i200 %near, %x
  %first = select i1 %less, i200 %marked, i200 %near
  %second = select i1 %below, i200 %first, i200 %mixed
  %third = select i1 %above, i200 %second, i200 %marked
  %chosen = select i1 %same, i200 1, i200 %third
  %next = freeze i200 %chosen
  store i200 %next, ptr @shown, align 8
  call void @show()
  %more = add i32 %count, 1
  %goes = icmp ult i32 %more, 12
  br i1 %goes, label %round, label %done
done:
  ret i32 0
}
