subdir('solver')
subdir('element')
subdir('library')
subdir('bench')
