exports_files(["expect_output.sh"])
