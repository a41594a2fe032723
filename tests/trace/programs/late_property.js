// Finding: Late or optional property
class Order {
  constructor(price) {
    this.price = price;
  }
}

const orders = [new Order(5), new Order(7)];
orders[1].discount = 2; // named

let total = 0;
for (let i = 0; i < 200000; i++) total += orders[i % 2].price; // named
print(total);
