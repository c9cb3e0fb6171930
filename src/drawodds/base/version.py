"""The package's version, which the build also reads."""

VERSION = "0.4.0"
