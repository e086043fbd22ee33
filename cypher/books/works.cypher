// The ids of some books' works, in their order. $books
UNWIND $books AS book
MATCH (:Collection:Versehue {id: book})<-[:IN]-(work:Work:Versehue)
RETURN work.id AS id
ORDER BY book, work.position, id
