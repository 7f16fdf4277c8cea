subdir('solver')
subdir('element')
subdir('bench')
