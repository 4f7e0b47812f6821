; The tokens that the interpreter looks for by name. keywords.asm has them all.

FIRST_TOKEN	equ	6Fh
TOKEN_SPC	equ	6Fh
TOKEN_STEP	equ	70h
TOKEN_TAB	equ	71h
TOKEN_TO	equ	72h
TOKEN_THEN	equ	73h
TOKEN_PLUS	equ	74h		; the first of the operators
TOKEN_MINUS	equ	75h
TOKEN_GREATER	equ	7Dh		; the first of the three relations
TOKEN_EQUAL	equ	7Eh
FIRST_STATEMENT	equ	80h
TOKEN_CHAIN	equ	81h
TOKEN_DATA	equ	87h
TOKEN_ELSE	equ	8Dh
TOKEN_GOSUB	equ	90h
TOKEN_GOTO	equ	91h
TOKEN_LIST	equ	96h
TOKEN_OFF	equ	9Ch
TOKEN_PRINT	equ	0A2h
TOKEN_REM	equ	0A4h
TOKEN_RESTORE	equ	0A7h
TOKEN_RUN	equ	0A9h
FIRST_FUNCTION	equ	0B8h		; the last twelve statements are functions too
TOKEN_ERR	equ	0E0h
TOKEN_EOF	equ	0E2h
TOKEN_FN	equ	0E3h

TOKEN_EXTENDED	equ	0FFh		; the next byte is a token of the second series
FIRST_EXTENDED	equ	80h
EXTENDED_FUNCTION equ	40h		; added to those that are functions
