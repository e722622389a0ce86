<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kalles-fraktaler">
    <comment>Kalles Fraktaler location</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.kfr"/>
  </mime-type>
  <mime-type type="application/x-fraktaler-3">
    <comment>Fraktaler 3 location</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.f3.toml"/>
  </mime-type>
  <mime-type type="application/x-xaos-position">
    <comment>XaoS position</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.xpf"/>
  </mime-type>
  <mime-type type="application/x-fractint-parameters">
    <comment>Fractint parameters</comment>
    <sub-class-of type="text/plain"/>
    <!-- Other programs use this extension too, and a type of theirs comes first. -->
    <glob pattern="*.par" weight="40"/>
  </mime-type>
</mime-info>
