/* The Perl module Gate. Gate.pm loads it, and gives handles their operators. */
%module Gate

%{
#define INTERPRETER NULL
XS(script_handle_code);
XS(script_handle_text);
%}

%define %give(VALUE) ST(argvi++) = (SV *)VALUE %enddef

%native(_code) void script_handle_code();
%native(_text) void script_handle_text();

%include "gate.i"
