#pragma once

// The game draws with what OpenGL 3.3 and WebGL 2 have in common. On a desktop, each function is a
// pointer that the driver gives out once there is a context, so one that is new to the game needs a
// row in the list below.

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else

#ifndef APIENTRY
#define APIENTRY  // Or it would include <windows.h>, for something that is empty on x86-64.
#endif
#include <GL/glcorearb.h>

#define KIRKWOOD_GL_FUNCTIONS(ROW)                                 \
  ROW(glActiveTexture, PFNGLACTIVETEXTUREPROC)                     \
  ROW(glAttachShader, PFNGLATTACHSHADERPROC)                       \
  ROW(glBindBuffer, PFNGLBINDBUFFERPROC)                           \
  ROW(glBindFramebuffer, PFNGLBINDFRAMEBUFFERPROC)                 \
  ROW(glBindRenderbuffer, PFNGLBINDRENDERBUFFERPROC)               \
  ROW(glBindTexture, PFNGLBINDTEXTUREPROC)                         \
  ROW(glBindVertexArray, PFNGLBINDVERTEXARRAYPROC)                 \
  ROW(glBlendEquation, PFNGLBLENDEQUATIONPROC)                     \
  ROW(glBlendFuncSeparate, PFNGLBLENDFUNCSEPARATEPROC)             \
  ROW(glBlitFramebuffer, PFNGLBLITFRAMEBUFFERPROC)                 \
  ROW(glBufferData, PFNGLBUFFERDATAPROC)                           \
  ROW(glCheckFramebufferStatus, PFNGLCHECKFRAMEBUFFERSTATUSPROC)   \
  ROW(glClear, PFNGLCLEARPROC)                                     \
  ROW(glClearColor, PFNGLCLEARCOLORPROC)                           \
  ROW(glCompileShader, PFNGLCOMPILESHADERPROC)                     \
  ROW(glCreateProgram, PFNGLCREATEPROGRAMPROC)                     \
  ROW(glCreateShader, PFNGLCREATESHADERPROC)                       \
  ROW(glDeleteBuffers, PFNGLDELETEBUFFERSPROC)                     \
  ROW(glDeleteFramebuffers, PFNGLDELETEFRAMEBUFFERSPROC)           \
  ROW(glDeleteProgram, PFNGLDELETEPROGRAMPROC)                     \
  ROW(glDeleteRenderbuffers, PFNGLDELETERENDERBUFFERSPROC)         \
  ROW(glDeleteShader, PFNGLDELETESHADERPROC)                       \
  ROW(glDeleteTextures, PFNGLDELETETEXTURESPROC)                   \
  ROW(glDeleteVertexArrays, PFNGLDELETEVERTEXARRAYSPROC)           \
  ROW(glDepthMask, PFNGLDEPTHMASKPROC)                             \
  ROW(glDisable, PFNGLDISABLEPROC)                                 \
  ROW(glDrawArrays, PFNGLDRAWARRAYSPROC)                           \
  ROW(glDrawElementsInstanced, PFNGLDRAWELEMENTSINSTANCEDPROC)     \
  ROW(glEnable, PFNGLENABLEPROC)                                   \
  ROW(glEnableVertexAttribArray, PFNGLENABLEVERTEXATTRIBARRAYPROC) \
  ROW(glFinish, PFNGLFINISHPROC)                                   \
  ROW(glFramebufferRenderbuffer, PFNGLFRAMEBUFFERRENDERBUFFERPROC) \
  ROW(glGenBuffers, PFNGLGENBUFFERSPROC)                           \
  ROW(glGenFramebuffers, PFNGLGENFRAMEBUFFERSPROC)                 \
  ROW(glGenRenderbuffers, PFNGLGENRENDERBUFFERSPROC)               \
  ROW(glGenTextures, PFNGLGENTEXTURESPROC)                         \
  ROW(glGenVertexArrays, PFNGLGENVERTEXARRAYSPROC)                 \
  ROW(glGenerateMipmap, PFNGLGENERATEMIPMAPPROC)                   \
  ROW(glGetError, PFNGLGETERRORPROC)                               \
  ROW(glGetProgramInfoLog, PFNGLGETPROGRAMINFOLOGPROC)             \
  ROW(glGetProgramiv, PFNGLGETPROGRAMIVPROC)                       \
  ROW(glGetShaderInfoLog, PFNGLGETSHADERINFOLOGPROC)               \
  ROW(glGetShaderiv, PFNGLGETSHADERIVPROC)                         \
  ROW(glGetString, PFNGLGETSTRINGPROC)                             \
  ROW(glGetUniformLocation, PFNGLGETUNIFORMLOCATIONPROC)           \
  ROW(glLinkProgram, PFNGLLINKPROGRAMPROC)                         \
  ROW(glPixelStorei, PFNGLPIXELSTOREIPROC)                         \
  ROW(glReadPixels, PFNGLREADPIXELSPROC)                           \
  ROW(glRenderbufferStorage, PFNGLRENDERBUFFERSTORAGEPROC)         \
  ROW(glScissor, PFNGLSCISSORPROC)                                 \
  ROW(glShaderSource, PFNGLSHADERSOURCEPROC)                       \
  ROW(glTexImage2D, PFNGLTEXIMAGE2DPROC)                           \
  ROW(glTexParameteri, PFNGLTEXPARAMETERIPROC)                     \
  ROW(glTexSubImage2D, PFNGLTEXSUBIMAGE2DPROC)                     \
  ROW(glUniform1f, PFNGLUNIFORM1FPROC)                             \
  ROW(glUniform2f, PFNGLUNIFORM2FPROC)                             \
  ROW(glUniform4f, PFNGLUNIFORM4FPROC)                             \
  ROW(glUniform4fv, PFNGLUNIFORM4FVPROC)                           \
  ROW(glUseProgram, PFNGLUSEPROGRAMPROC)                           \
  ROW(glVertexAttribDivisor, PFNGLVERTEXATTRIBDIVISORPROC)         \
  ROW(glVertexAttribPointer, PFNGLVERTEXATTRIBPOINTERPROC)         \
  ROW(glViewport, PFNGLVIEWPORTPROC)

#define KIRKWOOD_GL_POINTER(name, Type) inline Type name = nullptr;
KIRKWOOD_GL_FUNCTIONS(KIRKWOOD_GL_POINTER)
#undef KIRKWOOD_GL_POINTER

namespace kirkwood::client {

/// Sets the pointers, from the current context. Returns the name of one that it lacks, or null.
const char* load_gl_functions();

}  // namespace kirkwood::client

#endif
