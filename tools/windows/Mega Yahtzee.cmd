@echo off
title Mega Yahtzee
if not exist "%~dp0program\python.exe" goto zipped
if not defined WT_SESSION mode con: cols=140 lines=36 >nul 2>&1
echo One moment...
"%~dp0program\python.exe" -m companion.launcher %*
if "%errorlevel%"=="0" exit /b 0
pause
exit /b 1

:zipped
echo Mega Yahtzee must be unzipped first. Right-click the zip, choose Extract All, and start it from the new folder.
pause
exit /b 1
