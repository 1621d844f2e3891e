"""The course's demos, one module a lecture. Each function returns a `lib.sliders.Demo`."""
