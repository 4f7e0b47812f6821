; The control codes in 40 columns.

        include "probe.inc"
        include "screen.inc"
        include "controls.inc"

main:   CASE "0E selects 40 columns"
        call send
        db 17h, 0Eh, END_OF_TEXT
        NOTE_RAM 0FB42h, 4
        NOTE_RAM 0FB4Ah, 4
        NOTE_RAM COLUMNS, 1
        call control_codes
        jp finish
last:
