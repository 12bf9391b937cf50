"""The version, which saves and recordings are stamped with."""

VERSION = "0.1.0"
