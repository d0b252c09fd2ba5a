@"%~dp0program\python.exe" -m companion %*
