; The facts about a share that Proofs.t.sol assumes, for any amount below 2^128 and any basis points.
; The product cannot wrap, so the EVM's arithmetic is that of the integers. "unsat" means proved.
(declare-const amount Int)
(declare-const bps Int)
(assert (and (<= 0 amount) (< amount 340282366920938463463374607431768211456)))
(assert (and (<= 0 bps) (<= bps 10000)))
(define-fun share () Int (div (* amount bps) 10000))
(assert (not (and
    (<= (* amount bps) (* 340282366920938463463374607431768211456 10000))
    (<= share amount)
    (=> (= bps 10000) (= share amount)))))
(check-sat)
