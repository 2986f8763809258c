# What the browser's and Windows' builds share. Debian has no libraries for either, so these are built
# from its sources, which debian_packages.sh fetches. They have the target names of
# dependencies.cmake, and only the parts that we call.
enable_language(C)
set(sources ${KIRKWOOD_LIBRARY_SOURCES})

# Libraries that are all headers are the machine's own. Each is linked into one folder, because
# the rest of /usr/include is for another system.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
function(borrow_headers)
  foreach(name ${ARGN})
    file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
  endforeach()
endfunction()
borrow_headers(flatbuffers glm toml++ xxhash.h)
include_directories(SYSTEM ${headers})
find_program(FLATC_PROGRAM flatc REQUIRED)
foreach(name flatbuffers_headers glm::glm tomlplusplus::tomlplusplus Threads::Threads)
  add_library(${name} INTERFACE IMPORTED)
endforeach()

# source_library(NAME FOLDER FILES glob... [INCLUDES folder...] [DEFINITIONS definition...])
function(source_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FILES;INCLUDES;DEFINITIONS")
  list(TRANSFORM arg_FILES PREPEND ${folder}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${folder}/)
  file(GLOB files ${arg_FILES})
  add_library(built_${name} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(built_${name} SYSTEM PUBLIC ${arg_INCLUDES})
  target_compile_definitions(built_${name} PRIVATE ${arg_DEFINITIONS})
  target_compile_options(built_${name} PRIVATE $<$<BOOL:${EMSCRIPTEN}>:-Os> -w)
  add_library(PkgConfig::${name} ALIAS built_${name})
endfunction()

set(made ${PROJECT_BINARY_DIR}/libraries)
file(CONFIGURE OUTPUT ${made}/xxhash.c CONTENT "#include <xxhash.h>\n")
source_library(xxhash ${made} FILES xxhash.c DEFINITIONS XXH_STATIC_LINKING_ONLY XXH_IMPLEMENTATION)
source_library(hwy ${sources}/highway FILES hwy/targets.cc INCLUDES .)
source_library(utf8proc ${sources}/utf8proc FILES utf8proc.c INCLUDES .)
target_compile_definitions(built_utf8proc PUBLIC UTF8PROC_STATIC)
file(CONFIGURE OUTPUT ${made}/UriConfig.h CONTENT "")
source_library(uriparser ${sources}/uriparser FILES src/*.c INCLUDES include DEFINITIONS URI_NO_UNICODE)
target_include_directories(built_uriparser PRIVATE ${made})
target_compile_definitions(built_uriparser PUBLIC URI_STATIC_BUILD)
source_library(zstd ${sources}/libzstd/lib FILES common/*.c compress/*.c decompress/*.c INCLUDES .
  DEFINITIONS ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0)

configure_file(${sources}/libsodium/builds/msvc/version.h ${made}/sodium/version.h COPYONLY)
source_library(sodium ${sources}/libsodium/src/libsodium
  FILES sodium/*.c randombytes/randombytes.c randombytes/sysrandom/*.c crypto_verify/*/*.c crypto_aead/chacha20poly1305/*/*.c
        crypto_auth/hmacsha256/*.c crypto_hash/sha256/*.c crypto_hash/sha256/*/*.c
        crypto_hash/sha512/*/*.c crypto_sign/ed25519/ref10/keypair.c crypto_sign/ed25519/ref10/open.c
        crypto_sign/ed25519/ref10/sign.c
        crypto_core/ed25519/ref10/*.c crypto_core/hchacha20/*.c crypto_core/salsa/ref/*.c
        crypto_generichash/blake2b/ref/*-ref.c crypto_generichash/blake2b/ref/generichash*.c
        crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
        crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/*-ref.c crypto_pwhash/argon2/blake2b*.c
        crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
        crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c
        crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c
  INCLUDES include include/sodium
  DEFINITIONS CONFIGURED=1 NATIVE_LITTLE_ENDIAN)
target_include_directories(built_sodium SYSTEM PUBLIC ${made} ${made}/sodium)
target_compile_definitions(built_sodium PUBLIC SODIUM_STATIC)

file(CONFIGURE OUTPUT ${made}/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
source_library(freetype ${sources}/freetype/src
  FILES base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftglyph.c base/ftinit.c base/ftmm.c
        base/ftstroke.c base/ftsystem.c autofit/autofit.c gzip/ftgzip.c sfnt/sfnt.c smooth/smooth.c
        truetype/truetype.c
  INCLUDES ../include
  DEFINITIONS FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<freetype_modules.h>")
target_include_directories(built_freetype PRIVATE ${made})

source_library(harfbuzz ${sources}/harfbuzz/src FILES harfbuzz.cc INCLUDES . DEFINITIONS HB_TINY HAVE_FREETYPE)
target_compile_options(built_harfbuzz PRIVATE -fno-exceptions)
target_link_libraries(built_harfbuzz PUBLIC built_freetype)

set(SIZEOF_INT 4)
configure_file(${sources}/fribidi/lib/fribidi-config.h.in ${made}/fribidi-config.h)
source_library(fribidi ${sources}/fribidi/lib FILES *.c INCLUDES .
  DEFINITIONS HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)
target_include_directories(built_fribidi SYSTEM PUBLIC ${made})
target_compile_definitions(built_fribidi PUBLIC FRIBIDI_LIB_STATIC)

source_library(qrcodegen ${KIRKWOOD_NEWER_SOURCES}/qr-code-generator/c FILES qrcodegen.c INCLUDES .)
