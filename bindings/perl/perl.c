/* Perl's side of common/script.h. The values that it makes are mortal. */
#include "function.h"

#include <EXTERN.h>
#include <perl.h>

#include <XSUB.h>
#include <pthread.h>

struct script_function {
    SV *code;
    pthread_t thread;
};

const bool script_lacks_unsigned = false;

XS(script_handle_code);
XS(script_handle_text);

static script_value mortal(SV *scalar)
{
    return (script_value)sv_2mortal(scalar);
}

/* The value's scalar, after fetching it if it is tied or otherwise magical. */
static SV *scalar_of(script_value value)
{
    SV *scalar = (SV *)value;
    return SvGMAGICAL(scalar) ? sv_mortalcopy(scalar) : scalar;
}

/* What a reference points to, if it is of that type. */
static SV *referent(SV *scalar, svtype type)
{
    return SvROK(scalar) && SvTYPE(SvRV(scalar)) == type ? SvRV(scalar) : NULL;
}

static int free_handle(pTHX_ SV *scalar, MAGIC *magic)
{
    handle_release((struct handle *)magic->mg_ptr);
    return 0;
}

/* A handle lives in magic, which a script can neither copy nor forge. */
static const MGVTBL handle_magic = {.svt_free = free_handle};

static const struct handle *attached_handle(SV *body)
{
    MAGIC *magic = body ? mg_findext(body, PERL_MAGIC_ext, &handle_magic) : NULL;
    return magic ? (struct handle *)magic->mg_ptr : NULL;
}

/* Gives a new reference to the body. */
static SV *attach_handle(SV *body, const struct handle *handle)
{
    struct handle copy;
    handle_copy(&copy, handle);
    sv_magicext(body, NULL, PERL_MAGIC_ext, &handle_magic, (char *)&copy, sizeof copy);
    return newRV_noinc(body);
}

const struct handle *script_get_handle(struct call *call, script_value value)
{
    return attached_handle(referent(scalar_of(value), SVt_PVMG));
}

script_value script_handle(struct call *call, const struct handle *handle)
{
    return mortal(sv_bless(attach_handle(newSV(0), handle), gv_stashpvs("Gate::Handle", GV_ADD)));
}

bool script_is_nothing(struct call *call, script_value value)
{
    return !SvOK(scalar_of(value));
}

bool script_get_bool(struct call *call, script_value value, bool *truth)
{
    *truth = SvTRUE((SV *)value);
    return true;
}

bool script_get_integer(struct call *call, script_value value, int64_t *integer)
{
    SV *scalar = scalar_of(value);
    if (SvIOK(scalar)) {
        *integer = SvIVX(scalar);
        return !SvIsUV(scalar) || *integer >= 0;
    }
    /* A string that has been used as a number has more digits than its float. */
    if (SvPOK(scalar) || !SvNOK(scalar) || !(SvNVX(scalar) >= -0x1p63 && SvNVX(scalar) < 0x1p63))
        return false;
    *integer = (int64_t)SvNVX(scalar);
    return (NV)*integer == SvNVX(scalar);
}

/* Any string will do, and so will a Math::BigInt. */
const char *script_get_digits(struct call *call, script_value value)
{
    size_t size;
    return script_get_text(call, value, &size);
}

bool script_get_float(struct call *call, script_value value, double *real)
{
    SV *scalar = scalar_of(value);
    if (!looks_like_number(scalar))
        return false;
    *real = SvNV(scalar);
    return true;
}

const char *script_get_text(struct call *call, script_value value, size_t *size)
{
    SV *scalar = sv_mortalcopy((SV *)value);
    if (!SvOK(scalar) || (SvROK(scalar) && (!SvAMAGIC(scalar) || script_get_handle(call, value))))
        return NULL;
    /* Bytes that are UTF-8 already, as in a path or a program without `use utf8`, stay so. */
    const char *text = SvPV(scalar, *size);
    return is_utf8_string((const U8 *)text, *size) ? text : SvPVutf8(scalar, *size);
}

/* A string is read-only; a reference to one may be written through. */
bool script_get_buffer(struct call *call, script_value value, struct script_buffer *buffer)
{
    SV *scalar = scalar_of(value);
    bool writable = SvROK(scalar) && !SvREADONLY(SvRV(scalar));
    SV *string = SvROK(scalar) ? SvRV(scalar) : scalar;
    if (!SvPOK(string) || SvTYPE(string) > SVt_PVMG || SvOBJECT(string))
        return false;
    /* Perl may keep bytes above 127 as UTF-8, and a string with wider characters stays so. */
    if (!writable && SvUTF8(string))
        string = sv_mortalcopy(string);
    sv_utf8_downgrade(string, true);
    sv_2mortal(SvREFCNT_inc(string));
    *buffer = (struct script_buffer){.writable = writable};
    buffer->bytes = writable ? SvPV_force(string, buffer->size) : SvPV(string, buffer->size);
    return true;
}

script_value script_get_list(struct call *call, script_value value, size_t *length)
{
    AV *list = (AV *)referent(scalar_of(value), SVt_PVAV);
    if (list)
        *length = av_count(list);
    return (script_value)list;
}

script_value script_list_item(struct call *call, script_value list, size_t index)
{
    SV **item = av_fetch((AV *)list, (SSize_t)index, false);
    return (script_value)(item ? *item : &PL_sv_undef);
}

const char *script_type_name(struct call *call, script_value value)
{
    SV *scalar = scalar_of(value);
    if (SvROK(scalar))
        return sv_reftype(SvRV(scalar), true);
    if (!SvOK(scalar))
        return "undef";
    return SvPOK(scalar) ? "a string" : "a number";
}

script_value script_nothing(struct call *call)
{
    return (script_value)&PL_sv_undef;
}

script_value script_bool(struct call *call, bool truth)
{
    return (script_value)boolSV(truth);
}

script_value script_signed(struct call *call, int64_t integer)
{
    return mortal(newSViv(integer));
}

script_value script_unsigned(struct call *call, uint64_t integer)
{
    return mortal(newSVuv(integer));
}

script_value script_digits(struct call *call, const char *digits)
{
    return script_text(call, digits);
}

script_value script_float(struct call *call, double real)
{
    return mortal(newSVnv(real));
}

script_value script_text(struct call *call, const char *text)
{
    SV *scalar = newSVpv(text, 0);
    sv_utf8_decode(scalar);
    return mortal(scalar);
}

script_value script_bytes(struct call *call, const void *bytes, size_t size)
{
    return mortal(newSVpvn(bytes, size));
}

void *script_unlock(void)
{
    return NULL;
}

void script_lock(void *state)
{
}

void script_guard_owners(void)
{
}

void script_unguard_owners(void)
{
}

struct script_function *script_retain(struct call *call, script_value value)
{
    SV *code = referent(scalar_of(value), SVt_PVCV);
    if (!code)
        return NULL;
    struct script_function *function;
    Newx(function, 1, struct script_function);
    *function = (struct script_function){SvREFCNT_inc(code), pthread_self()};
    return function;
}

void script_release(struct script_function *function)
{
    SvREFCNT_dec(function->code);
    Safefree(function);
}

bool script_enter(struct script_function *function, struct call *outer,
                  void (*body)(struct call *call, void *data), void *data)
{
    if (!pthread_equal(function->thread, pthread_self()))
        return false;
    ENTER;
    SAVETMPS;
    save_scalar(PL_errgv);
    struct call call = {0};
    body(&call, data);
    bool failed = call.fault != FAULT_NONE;
    if (failed && !outer) {
        script_set_error(&call);
        warn_sv(ERRSV);
    } else if (failed) {
        call_pass_fault(&call, outer);
    }
    call_end(&call);
    FREETMPS;
    LEAVE;
    return !failed || !outer;
}

script_value script_invoke(struct call *call, struct script_function *function,
                           const script_value *arguments, size_t count)
{
    dSP;
    /* On a stack of its own, a stray `last` or `goto` is an error instead of a jump over C. */
    PUSHSTACKi(PERLSI_MAGIC);
    PUSHMARK(SP);
    EXTEND(SP, (SSize_t)count);
    for (size_t i = 0; i < count; i++)
        PUSHs((SV *)arguments[i]);
    PUTBACK;
    call_sv(function->code, G_SCALAR | G_EVAL);
    SPAGAIN;
    SV *result = POPs;
    PUTBACK;
    POPSTACK;
    if (!SvROK(ERRSV) && !SvTRUE(ERRSV))
        return (script_value)result;
    call_fail(call, FAULT_SCRIPT, "died");
    call->exception = newSVsv(ERRSV);
    return NULL;
}

void script_set_error(struct call *call)
{
    SV *error =
        call->exception ? sv_2mortal(call->exception) : (SV *)script_text(call, call_message(call));
    call_end(call);
    sv_setsv(ERRSV, error);
}

/* The body of each sub that Gate::_code makes. */
XS_INTERNAL(call_attached_handle)
{
    dXSARGS;
    struct call call = {.name = "call"};
    const struct handle *handle = attached_handle((SV *)cv);
    /* A copy, since Perl's stack may move while the arguments are read. */
    size_t size = items * sizeof(script_value);
    script_value *arguments = call_keep(&call, size, NULL);
    script_value result =
        arguments ? function_invoke(&call, handle, memcpy(arguments, &ST(0), size), items) : NULL;
    if (!call_finish(&call, result))
        croak_sv(ERRSV);
    ST(0) = (SV *)result;
    XSRETURN(1);
}

/* Gate::_code(HANDLE, ...): a sub that calls the handle. A closure in Perl would be the place of
 * each error, or with `goto` would hold the handle until the caller's scope ends. */
XS(script_handle_code)
{
    dXSARGS;
    const struct handle *handle = items ? script_get_handle(NULL, (script_value)ST(0)) : NULL;
    if (!handle)
        croak_xs_usage(cv, "handle");
    ST(0) = sv_2mortal(attach_handle((SV *)newXS(NULL, call_attached_handle, __FILE__), handle));
    XSRETURN(1);
}

/* Gate::_text(HANDLE, ...) */
XS(script_handle_text)
{
    dXSARGS;
    const struct handle *handle = items ? script_get_handle(NULL, (script_value)ST(0)) : NULL;
    if (!handle)
        croak_xs_usage(cv, "handle");
    char text[HANDLE_TEXT_SIZE];
    XSRETURN_PV(handle_text(handle, text));
}
