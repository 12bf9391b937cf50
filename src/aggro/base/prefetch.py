"""A hint to the processor's cache. Only the header beside this file does anything."""

from operator import is_

# It takes a list and an index. This stand-in does nothing, more quickly than a function could.
prefetch_item = is_
