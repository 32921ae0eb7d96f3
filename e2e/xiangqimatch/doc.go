// Package xiangqimatch tests whole Xiangqi matches between real duel processes, through their line interfaces.
package xiangqimatch
