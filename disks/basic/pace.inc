; Games have no clock but the interpreter's speed, so work that is quicker here than in Xtal BASIC
; is padded to take as long. These are the T-states added, from measurements of both.
; The least that can be added is PACE_CALL + PACE_TURN.

; Running.
PACE_LINE		equ	200
PACE_STATEMENT		equ	200
PACE_ASSIGN		equ	200
PACE_NEXT		equ	300
PACE_LINE_PASSED	equ	152	; for each line that a jump searches past

; Reading and writing numbers.
PACE_FURTHER_DIGIT	equ	1500	; for each after the first
PACE_NONZERO_DIGIT	equ	1000	; and more if it is not 0
PACE_DECIMAL		equ	2900	; for each digit after the point
PACE_FURTHER_DECIMAL	equ	5200	; and more if it is not the first
PACE_WHOLE_DIGIT	equ	2400	; for each digit written before the point

; Operators and subscripts.
PACE_OPERATOR		equ	300
PACE_RELATION		equ	400
PACE_LOGIC		equ	500
PACE_MULTIPLY		equ	500
PACE_DIVIDE		equ	3300
PACE_MOD		equ	5500
PACE_HALF_POWER		equ	38500	; twice, as the whole is beyond pasmo's 16 bits
PACE_CONCATENATE	equ	700
PACE_SUBSCRIPT		equ	1800

; Functions.
PACE_FUNCTION		equ	200
PACE_SINE		equ	8000
PACE_ATN		equ	19000
PACE_LN			equ	7000
PACE_EXP		equ	12500
PACE_SQR		equ	56000
PACE_RND		equ	2000
PACE_PEEK		equ	400
PACE_KBD		equ	700
PACE_CHR		equ	800
PACE_MUL		equ	2800

; The screen.
PACE_CHARACTER		equ	2400
PACE_NEW_LINE		equ	1800
PACE_PRINT_AT		equ	1900
PACE_SPRITE		equ	1500

; Music.
PACE_TICK		equ	178
PACE_IDLE_CHANNEL	equ	260	; so that a tick is as long however many are sounding
PACE_NOTE		equ	600
