subdir('kiosk')
subdir('robot')
subdir('stages')
