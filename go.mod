module github.com/alea-chess/alea

go 1.26
