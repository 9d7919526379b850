# Gate, the C API in Perl.
use strict;
use utf8;
use warnings;

use Math::BigInt;
use Scalar::Util qw(weaken);
use Test::More;

use Gate;

my $SAMPLE = "$ENV{GATE_SOURCE}/t/bindings/sample.gate";

sub dies {
    my ($code, $part, $name) = @_;
    return like(eval { $code->(); 'it did not die' } // $@, qr/\Q$part/, $name);
}

sub new_circuit {
    my $m   = Gate::module_new('test', undef);
    my $i64 = Gate::type_int($m, 64);
    return $m, $i64, Gate::circuit_new($m, 'f', Gate::type_function($m, $i64, [$i64, $i64]));
}

sub sample {
    my ($name, $callback) = @_;
    my $jit = Gate::jit_new();
    Gate::jit_define_callback($jit, 'callback', $callback // sub { 0 });
    Gate::jit_add($jit, Gate::module_parse_file($SAMPLE, undef, 0), undef);
    return Gate::jit_function($jit, $name);
}

{
    open my $script, '<', "$ENV{GATE_SOURCE}/libgate/libgate.map" or die $!;
    my @listed = sort map { /gate_(\w+);/ } <$script>;
    my @bound  = sort map { s/_$//r } grep { /^(?!bootstrap$)[a-z]/ && Gate->can($_) } keys %Gate::;
    is_deeply(\@bound, \@listed, 'the functions are those of the version script');
    is(Gate::OP_ADD, 40, 'constants');
}

{
    my ($m, $i64, $c) = new_circuit();
    is(Gate::type_size($m, Gate::type_struct($m, [Gate::type_int($m, 8), $i64])), 16, 'lists');
    my $bits = sub { Gate::constant_low_bits($m, Gate::constant_int($m, $i64, $_[0])) };
    is($bits->($_), $_, "$_ is exact") for 9007199254740993, 18446744073709551615;
    is($bits->(-1), '18446744073709551615', 'so is -1');
    is($bits->('9007199254740993'), '9007199254740993', 'and a string of digits');
    dies(sub { $bits->('18446744073709551616') }, 'does not fit in 64 bits', 'one past 64 bits');
    dies(sub { $bits->($_) }, 'expected an integer', "'$_' is no integer") for 1.5, 'x', '';
    is(Gate::literal_bytes($m, Gate::literal_string($m, "a\0\xff")), "a\0\xff", 'bytes');
    my $upgraded = "a\0\xff";
    utf8::upgrade($upgraded);
    is(Gate::literal_bytes($m, Gate::literal_string($m, $upgraded)), "a\0\xff", 'however stored');
    is(Gate::module_name(Gate::module_new($_, undef)), $_, 'names in any script') for '回路', "\xe9";
    is(Gate::module_find_symbol($m, 'nothing'), undef, 'NULL without an error is undef');

    my $real = Gate::float($c, Gate::type_f64($m), 1);
    dies(sub { Gate::add($c, Gate::arg($c, 0), $real) },
        "f: add: operand 2 is f64, expected i64 at $0", "libgate's message");
    dies(sub { Gate::neg($c, $i64) }, 'expected gate_ref, got gate_type', 'another type of handle');
    dies(sub { Gate::type_struct($m, $i64) }, 'expected a list', 'no list');
    dies(sub { Gate::type_int(bless(\my $x, 'Gate::Handle'), 8) }, 'expected gate_module', 'forgery');
    dies(sub { Gate::module_new('m', 'vax') }, 'vax', 'a constructor dies');
    Gate::return_($c, Gate::arg($c, 0));
    like(Gate::object_bytes(Gate::compile($m, undef)), qr/^\x7fELF/, 'the module goes on');

    ok($i64 == Gate::type_int($m, 64) && $i64 != Gate::type_int($m, 32), 'handles compare by value');
    is({$i64 => 'found'}->{Gate::type_int($m, 64)}, 'found', 'and are keys by value');
    undef $m;
    is(Gate::module_name(Gate::circuit_module($c)), 'test', 'a circuit keeps its module alive');
    Gate::module_free(Gate::circuit_module($c));
    dies(sub { Gate::arg($c, 0) }, 'has been freed', 'unless that is freed by name');
}

{
    my $divide = sample('divide');
    is($divide->(-7, 2), -3, 'a function outlives its JIT and its module');
    dies(sub { $divide->(1, 0) }, "division by zero at $0", 'a trap dies');
    is($divide->(6, 3), 2, 'and does no harm');
    dies(sub { $divide->(1) }, 'expected 2 arguments, got 1', 'too few arguments');
    my $same = sample('same');
    is($same->($_), $_, "$_ is exact in a call") for 9007199254740993, -9223372036854775807;
    is(sample('double')->(Math::BigInt->new(2)**100), Math::BigInt->new(2)**101, '128 bits');
    is(sample('half')->(3), 1.5, 'floats');
    ok(sample('is_negative')->(-1) && !sample('is_negative')->(1), 'booleans');
    my $to   = 'xy';
    my $copy = $to;
    is(sample('copy_byte')->(\$to, 'A'), 65, 'strings are pointers');
    my $original = 'hello';
    my $shared   = $original;
    ok(!eval { sample('copy_byte')->($shared, 'A') }, 'but not to write to');
    like($@, qr/argument 1: it is read-only/, 'as the error says');
    is($original, lc 'HELLO', 'and a string that shares its bytes is as it was');
    is("$to $copy", 'Ay xy', 'through a reference, one is written');
}

{
    is(sample('call_back', sub { $_[0] * 2 })->(20), 41, 'a sub is an import');
    my $error = {};
    eval { sample('call_back', sub { die $error })->(0) };
    is($@, $error, 'its exception passes through');
    dies(sub { sample('call_back', sub { 'x' })->(0) }, 'expected an integer', 'its result is checked');
    for (1) {
        no warnings 'exiting';
        dies(sub { sample('call_back', sub { last })->(0) }, 'outside a loop', 'it cannot jump out');
    }
    my $nested;
    $nested = sample('call_back', sub { my @grow = (1) x 10_000; $_[0] ? $nested->($_[0] - 1) : 0 });
    is($nested->(5), 6, 'it may call compiled code again');

    my $offset   = 1;
    my $callback = sub { $_[0] + $offset };
    my $function = sample('call_back', $callback);
    weaken($callback);
    is($function->(1), 3, 'the function keeps it alive');
    undef $function;
    is($callback, undef, 'and then lets go');
}

# These are left to global destruction, which goes in no order.
our @LEFT = (new_circuit(), sample('call_back', sub { scalar @ARGV }), Gate::options_new());

done_testing();
