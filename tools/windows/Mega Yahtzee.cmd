@echo off
title Mega Yahtzee
if not exist "%~dp0program\python.exe" goto zipped
echo One moment...
"%~dp0program\python.exe" -m companion.launcher %*
if not errorlevel 1 exit /b 0
pause
exit /b 1

:zipped
echo Mega Yahtzee must be unzipped first. Right-click the zip, choose Extract All, and start it from the new folder.
pause
exit /b 1
