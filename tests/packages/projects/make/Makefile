main: main.c
	cc main.c -o $@ $$(pkg-config --cflags --libs morphic)

main_static: main.c
	cc main.c -o $@ $$(pkg-config --cflags --libs morphic-static)

main_all_static: main.c
	cc -static main.c -o $@ $$(pkg-config --static --cflags --libs morphic)

object_model: object_model.cc
	c++ -std=c++20 object_model.cc -o $@ $$(pkg-config --cflags --libs morphic-static)
