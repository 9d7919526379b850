# Builds Euclid's algorithm as a circuit, compiles it and calls it.
use strict;
use warnings;

use Gate;

my $m   = Gate::module_new('demo', undef);
my $i64 = Gate::type_int($m, 64);
my $c   = Gate::circuit_new($m, 'gcd', Gate::type_function($m, $i64, [$i64, $i64]));

my $x = Gate::var_new($c, 'x', Gate::arg($c, 0));
my $y = Gate::var_new($c, 'y', Gate::arg($c, 1));
my ($test, $step, $done) = map { Gate::label_new($c, $_) } qw(test step done);
Gate::jump($c, $test);

Gate::bind($c, $test);
Gate::branch($c, Gate::eq($c, Gate::get($c, $y), Gate::int($c, $i64, 0)), $done, $step);

Gate::bind($c, $step);
my $rest = Gate::urem($c, Gate::get($c, $x), Gate::get($c, $y));
Gate::set($c, $x, Gate::get($c, $y));
Gate::set($c, $y, $rest);
Gate::jump($c, $test);

Gate::bind($c, $done);
Gate::return_($c, Gate::get($c, $x));

my $jit = Gate::jit_new();
Gate::jit_add($jit, $m, undef);
my $gcd = Gate::jit_function($jit, 'gcd');
print $gcd->(1071, 462), "\n";
