; The control codes in 32 columns.

        include "probe.inc"
        include "screen.inc"
        include "controls.inc"

main:   CASE "0F selects 32 columns"
        call send
        db 17h, 0Fh, END_OF_TEXT
        NOTE_RAM 0FB42h, 4
        NOTE_RAM 0FB4Ah, 4
        NOTE_RAM COLUMNS, 1
        call control_codes
        jp finish
last:
