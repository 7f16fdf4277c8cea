<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/kiosk">
    <file>style.css</file>
    <file>mazesolve-kiosk.svg</file>
    <file>icons/again.svg</file>
    <file>icons/astar.svg</file>
    <file>icons/back.svg</file>
    <file>icons/bfs.svg</file>
    <file>icons/camera.svg</file>
    <file>icons/dfs.svg</file>
    <file>icons/dijkstra.svg</file>
    <file>icons/draw.svg</file>
    <file>icons/erase.svg</file>
    <file>icons/fast.svg</file>
    <file>icons/hint.svg</file>
    <file>icons/morphology.svg</file>
    <file>icons/new-maze.svg</file>
    <file>icons/searches.svg</file>
    <file>icons/show-me.svg</file>
    <file>icons/slow.svg</file>
    <file>icons/snapshot.svg</file>
    <file>icons/wavefront.svg</file>
    <file>icons/zoom.svg</file>
  </gresource>
</gresources>
