orders:
  before: [{ id: A-1, status: delivered }]
  after: [{ id: A-1, status: refunded }]
