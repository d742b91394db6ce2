@echo off
rem The command line of an installed Greenloop. It runs on the Node inside the app, so the user needs none.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Greenloop.exe" "%~dp0..\app\build\greenloop.js" %*
exit /b %errorlevel%
