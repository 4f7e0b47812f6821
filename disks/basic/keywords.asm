; The keywords in the order of their tokens, and the routine for each.

WORD_END	equ	','

keywords:
	db	"SPC(,STEP,TAB(,TO,THEN,+,-,^,*,/,MOD,AND,OR,XOR,>,=,<,"
	db	"AUTO,CHAIN,CLEAR,CLOSE,CLS,CONT,CREATE,DATA,"
	db	"DEF,DEL,DIM,DOKE,DRIVE,ELSE,END,FOR,"
	db	"GOSUB,GOTO,HOLD,IF,INPUT,LET,LIST,LOAD,"
	db	"MGE,MOS,NEW,NEXT,OFF,ON,OPEN,OUT,"
	db	"POKE,POP,PRINT,READ,REM,RENUM,UNPLOT,RESTORE,"
	db	"RETURN,RUN,SAVE,PLOT,STOP,SWAP,VERIFY,WAIT,"
	db	"FMT,APPEND,DIR,ERA,LOCK,REN,UNLOCK,MUSIC,"
	db	"CALL,IOM,NULL,PTR,SEP,SPEED,WIDTH,ZONE,"
	db	"TI$,TEMPO,VOICE,PSG,ABS,ASC,ATN,CHR$,"
	db	"COS,DEEK,EVAL,EXP,HEX$,INP,INT,LEN,"
	db	"LN,LOG,PEEK,POINT,POS,RND,SCRN$,SGN,"
	db	"SIN,SQR,STR$,TAN,VAL,LEFT$,MID$,RIGHT$,"
	db	"ERR,ERL,EOF,FN,INCH,KBD,MUL$,NOT,"
	db	"PI,SIZE,", 0

extended_keywords:
	db	"DRAW,TCOL,GCOL,BCOL,SPRITE,MAG,SHAPE,ORIGIN,"
	db	"ELLIPSE,DOS,RAD(,DEG(,POLY,FILL,VPOKE,VPEEK(,"
	db	"VDOKE,VDEEK(,BEEP,BIN$(,RST,KEY,ADC(,BTN(,"
	db	"PSW,", 0

statements:
	dw	do_auto, do_chain, do_clear, do_close, do_cls, do_cont, do_create, skip_line
	dw	do_def, do_del, do_dim, do_doke, do_drive, skip_line, do_end, do_for
	dw	do_gosub, do_goto, do_hold, do_if, do_input, do_let, do_list, do_load
	dw	do_mge, do_mos, do_new, do_next, do_off, do_on, do_open, do_out
	dw	do_poke, do_pop, do_print, do_read, skip_line, do_renum, do_unplot, do_restore
	dw	do_return, do_run, do_save, do_plot, do_stop, do_swap, do_verify, do_wait
	dw	do_fmt, do_append, do_dir, do_era, do_lock, do_ren, do_unlock, do_music
	dw	do_call, do_iom, do_null, do_ptr, do_sep, do_speed, do_width, do_zone
	dw	do_time, do_tempo, do_voice, do_psg
STATEMENT_COUNT	equ	($ - statements) / 2

functions:
	dw	fn_call, fn_iom, fn_null, fn_ptr, fn_sep, fn_speed, fn_width, fn_zone
	dw	fn_time, fn_tempo, syntax_error, fn_psg, fn_abs, fn_asc, fn_atn, fn_chr
	dw	fn_cos, fn_deek, fn_eval, fn_exp, fn_hex, fn_inp, fn_int, fn_len
	dw	fn_ln, fn_log, fn_peek, fn_point, fn_pos, fn_rnd, fn_scrn, fn_sgn
	dw	fn_sin, fn_sqr, fn_str, fn_tan, fn_val, fn_left, fn_mid, fn_right
	dw	fn_err, fn_erl, syntax_error, fn_user, fn_inch, fn_kbd, fn_mul, fn_not
	dw	fn_pi, fn_size
FUNCTION_COUNT	equ	($ - functions) / 2

extended_routines:
	dw	do_draw, do_tcol, do_gcol, do_bcol, do_sprite, do_mag, do_shape, do_origin
	dw	do_ellipse, do_dos, fn_rad, fn_deg, do_poly, do_fill, do_vpoke, fn_vpeek
	dw	do_vdoke, fn_vdeek, do_beep, fn_bin, do_rst, do_key, fn_adc, fn_btn
	dw	do_psw
EXTENDED_COUNT	equ	($ - extended_routines) / 2
