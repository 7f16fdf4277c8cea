subdir('robot')
subdir('stages')
