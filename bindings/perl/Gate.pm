package Gate;

use strict;
use warnings;

use XSLoader;
BEGIN { XSLoader::load() }

# SWIG makes each enumerator a variable. As a constant, a misspelt one is an error.
use constant {
    map  { $_ => ${*{$Gate::{$_}}} }
    grep { /^[A-Z]/ && defined ${*{$Gate::{$_}}} } keys %Gate::
};

our $VERSION = Gate::version();

package Gate::Handle;

# The text of a handle tells it from all others, so it also serves as the key of a hash.
sub _same { return ref $_[1] eq __PACKAGE__ && "$_[0]" eq "$_[1]" }

use overload
    '""'     => \&Gate::_text,
    'bool'   => sub { 1 },
    '=='     => \&_same,
    '!='     => sub { !&_same },
    '&{}'    => \&Gate::_code,
    fallback => 1;

# A new thread does not get the handles of the old one.
sub CLONE_SKIP { return 1 }

1;

__END__

=head1 NAME

Gate - build circuits of typed gates and compile them to machine code

=head1 DESCRIPTION

Each function C<gate_NAME> of libgate is C<Gate::NAME>, and each constant C<GATE_NAME> is
C<Gate::NAME>. Arrays are array references, errors die with libgate's message, and nothing has to
be freed. A compiled function is called as a code reference.

=head1 SEE ALSO

libgate(3), and F<bindings.md> in libgate's documentation.

=cut
