/* The Perl module Gate. Gate.pm loads it, and gives handles their operators. */
%module Gate

%{
#define INTERPRETER NULL
XS(script_call_handle);
XS(script_handle_text);
%}

%define %give(VALUE) ST(argvi++) = (SV *)VALUE %enddef

%native(_call) void script_call_handle();
%native(_text) void script_handle_text();

%include "gate.i"
