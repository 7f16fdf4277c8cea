plugin_sources += files('element.cpp')
