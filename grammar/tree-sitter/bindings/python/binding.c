// Gives the compiled grammar to Python.

#include <Python.h>

const void *tree_sitter_navguide(void);

static PyObject *language(PyObject *module, PyObject *no_arguments) {
  // `tree_sitter.Language` accepts only a capsule of this name.
  return PyCapsule_New((void *)tree_sitter_navguide(), "tree_sitter.Language", NULL);
}

static PyMethodDef functions[] = {
    {"language", language, METH_NOARGS, "The grammar, to pass to tree_sitter.Language."},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_binding", .m_methods = functions};

PyMODINIT_FUNC PyInit__binding(void) { return PyModuleDef_Init(&definition); }
