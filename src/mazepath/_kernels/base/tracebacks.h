/* Keep Ctrl-C from being lost while an exception leaves a kernel. Every module includes this first.
 *
 * Under the limited API, Cython evaluates a line of Python to make each entry of a traceback. The
 * handler of a pending signal runs there. Cython drops what the handler raises, and is then left
 * without the traceback that an `except` clause relies on. So evaluate the line again, and raise
 * the handler's exception once Python's own code is running. */
#ifndef PY_SSIZE_T_CLEAN
#define PY_SSIZE_T_CLEAN
#endif
#include <Python.h>

#ifdef Py_LIMITED_API
static int raise_postponed(void *exception) {
    PyErr_SetObject((PyObject *)Py_TYPE((PyObject *)exception), (PyObject *)exception);
    Py_DECREF((PyObject *)exception);
    return -1;
}

static inline PyObject *evaluate_undisturbed(PyObject *code, PyObject *globals, PyObject *locals) {
    PyObject *type, *exception, *traceback, *result = PyEval_EvalCode(code, globals, locals);
    if (result != NULL) return result;
    PyErr_Fetch(&type, &exception, &traceback);
    PyErr_NormalizeException(&type, &exception, &traceback);
    result = PyEval_EvalCode(code, globals, locals);
    /* A line that fails twice was not stopped by a signal. */
    if (result == NULL || Py_AddPendingCall(raise_postponed, exception) < 0) Py_XDECREF(exception);
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    return result;
}
#define PyEval_EvalCode evaluate_undisturbed
#endif
