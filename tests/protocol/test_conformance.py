"""Jupyter's own test suite for kernels, on both of ours."""

import jupyter_kernel_test


class TestMini(jupyter_kernel_test.KernelTests):
    kernel_name = "stackbook"
    language_name = "mini"
    file_extension = ".mini"

    code_hello_world = 'print("hello, world")'
    # The suite allows one message, and a fault at run time would bring its picture too.
    code_generate_error = "1 +* )"
    code_execute_result = [{"code": "6 * 7", "result": "42"}]
    code_display_data = [{"code": "var shown = 1; show();", "mime": "text/html"}]
    code_inspect_sample = "print"
    completion_samples = [{"text": "%mem", "matches": {"%memory"}}]
    complete_code_samples = ["1", "function one() { return 1; }"]
    incomplete_code_samples = ["function one() {", "let x = 1 in"]
    invalid_code_samples = ["1 +* )"]
    code_history_pattern = "6 ? 7"
    supported_history_operations = ("tail", "range", "search")


class TestC(jupyter_kernel_test.KernelTests):
    kernel_name = "stackbook-c"
    language_name = "c"
    file_extension = ".c"

    code_hello_world = 'printf("hello, world\\n");'
    code_stderr = 'fprintf(stderr, "oops\\n");'
    code_generate_error = "undeclared + 1"
    code_execute_result = [{"code": "6 * 7", "result": "42"}]
    code_display_data = [{"code": "int shown = 1; show();", "mime": "text/html"}]
    code_inspect_sample = "printf"
    completion_samples = [{"text": "callo", "matches": {"calloc"}}]
    complete_code_samples = ["int x = 1;", "int one(void) { return 1; }"]
    incomplete_code_samples = ["int one(void) {", "/* a comment"]
    invalid_code_samples = ["int x = );"]
    code_history_pattern = "6 ? 7"
    supported_history_operations = ("tail", "range", "search")
