"""The package's version, which the build also reads."""

VERSION = "0.2.0"
