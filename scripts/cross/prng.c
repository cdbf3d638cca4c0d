// The one function of Windows' bcryptprimitives.dll that Rust calls, for a Wine that lacks it. It is never shipped.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) {
    return RtlGenRandom(data, (ULONG)length);
}
