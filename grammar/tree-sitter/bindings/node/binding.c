// Gives the compiled grammar to Node. It uses the C API, so the package needs no dependency.

#include <node_api.h>

const void *tree_sitter_navguide(void);

// The `tree-sitter` package accepts only a value that is tagged with these two numbers.
static const napi_type_tag LANGUAGE_TAG = {0x8AF2E5212AD58ABF, 0xD5006CAD83ABBA16};

NAPI_MODULE_INIT() {
  napi_value language;
  if (napi_create_external(env, (void *)tree_sitter_navguide(), NULL, NULL, &language) != napi_ok ||
      napi_type_tag_object(env, language, &LANGUAGE_TAG) != napi_ok ||
      napi_set_named_property(env, exports, "language", language) != napi_ok) {
    napi_throw_error(env, NULL, "cannot load the navguide grammar");
    return NULL;
  }
  return exports;
}
