<?xml version="1.0" encoding="utf-8" ?>
<!-- The second layer has no type, so it is a layer of points. -->
<spacescapelayers>
  <layer>
    <name>Gas &amp; dust</name>
    <innerColor>0.2 0.9 0.6</innerColor>
    <outerColor>0.2 0.3 0.2 1</outerColor>
    <noiseType/>
    <scale>6</scale>
    <type>noise</type>
  </layer>
  <layer>
    <numPoints>12</numPoints>
    <visible>no</visible>
  </layer>
</spacescapelayers>
