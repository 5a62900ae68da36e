<?xml version="1.0" encoding="utf-8"?><session sessioncode="1"><general>
<gametype>7 Card Stud L $0.20/$0.40</gametype><tablename>Sit & Go</tablename>
<nickname>Ann</nickname>
</general><game gamecode="2000000005"><general>
<startdate>2026-03-04 12:00:00</startdate><players>
<player seat="3" name="Ann" chips="$5.00" win="$1.20" bet="$0.85"/>
<player seat="4" name="Bob" chips="$0.60" win="$0.00" bet="$0.60"/>
<player seat="1" name="" chips="0"/></players></general>
<round no="0"><action no="1" player="Ann" type="15" sum="$0.05"/><action no="2" player="Bob" type="15" sum="$0.05"/></round>
<round no="1"></round>
<round no="2"><action no="5" player="Bob" type="3" sum="$0.10"/><action no="4" player="Ann" type="23" sum="$0.20"/><action no="3" player="Bob" type="16" sum="$0.10"/><cards type="Street" player="Ann">SQ HQ DQ</cards><cards type="Street" player="Bob">SK HK C9</cards></round>
<round no="3"><action no="7" player="Ann" type="3" sum="$0.20"/><action no="6" player="Bob" type="5" sum="$0.20"/><cards type="Street" player="Ann">C7</cards><cards type="Street" player="Bob">SA</cards></round>
<round no="4"><action no="9" player="Bob" type="7" sum="$0.15"/><action no="8" player="Ann" type="5" sum="$0.40"/><cards type="Street" player="Ann">D7</cards><cards type="Street" player="Bob">H7</cards></round>
<round no="5"><cards type="Street" player="Ann">H2</cards><cards type="Street" player="Bob">D4</cards></round>
<round no="6"><cards type="Street" player="Ann">H3</cards><cards type="Street" player="Bob">D2</cards></round>
</game></session>

