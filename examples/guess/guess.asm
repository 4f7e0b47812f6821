; Guess the digit: a small DOS program, to show how one is tested.

BDOS            equ 5
READ_KEY        equ 1
PRINT_CHARACTER equ 2
PRINT_STRING    equ 9
BELL            equ 7
CLEAR_SCREEN    equ 12

        org 100h

start:  ld e,CLEAR_SCREEN
        ld c,PRINT_CHARACTER
        call BDOS
ask:    ld de,question
        call print
        ld c,READ_KEY
        call BDOS
        ld hl,guesses
        inc (hl)
        ld hl,secret
        cp (hl)
        jr z,won
        ld de,too_low
        jr c,answer
        ld de,too_high
answer: call print
        jr ask

won:    ld e,BELL
        ld c,PRINT_CHARACTER
        call BDOS
        ld de,right
print:  ld c,PRINT_STRING
        jp BDOS

secret:   db "7"
guesses:  db 0
question: db "Your guess? $"
too_low:  db " is too low",13,10,"$"
too_high: db " is too high",13,10,"$"
right:    db " is right!",13,10,"$"
