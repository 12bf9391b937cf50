"""Making vectors and events quickly. The header beside this file does the same in C."""

new_tuple = tuple.__new__
