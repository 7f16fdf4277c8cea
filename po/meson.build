# `meson compile -C FOLDER mazesolve-update-po` brings the catalogues up to date with the code.
catalogues = []
if find_program('msgfmt', required: false).found()
  catalogues = import('i18n').gettext(meson.project_name(),
    preset: 'glib',
    args: ['--keyword=translatable', '--no-location'])[0]
endif
