#!/usr/bin/env bash
# Prints a program in which nothing runs twice: 15,000 classes, each declared and used once.
echo 'let total = 0;'
for ((i = 0; i < 15000; ++i)); do
  echo "class Class$i {
  init(width) { this.width = width; this.height = $i; this.depth = 2; this.tag$((i % 100)) = 1; }
  area() { return this.width * this.height; }
  volume() { return this.area() * this.depth; }
}
total = total + Class$i(3).volume();"
done
echo 'print(total);'
