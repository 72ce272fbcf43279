export const agGridApp = {
  name: 'ag-grid',
  title: 'Orders',
  old: ['dist/ag-grid-community.min.js'],
  new: ['dist/ag-grid-community.min.js'],
  body: '<div id="orders" class="ag-theme-balham" style="height: 320px; width: 900px"></div><p id="status"></p>',
  start: (isOld) => {
    const names = 'Alder Birch Cedar Dogwood Elm Fir Ginkgo Hazel Ivy Juniper Kauri Larch'.split(' ');
    const grid = document.querySelector('#orders');
    const options = {
      columnDefs: [
        { field: 'order', headerName: 'Order', checkboxSelection: true, headerCheckboxSelection: true },
        { field: 'customer', headerName: 'Customer', filter: true, editable: true },
        { field: 'city', headerName: 'City', filter: true },
        { field: 'total', headerName: 'Total' },
      ],
      defaultColDef: { sortable: true },
      rowData: names.map((name, i) => ({
        order: `A-${101 + i}`,
        customer: `${name} Ltd`,
        city: ['Oslo', 'Lima', 'Pune'][i % 3],
        total: 40 + ((i * 37) % 90),
      })),
      pagination: true,
      paginationPageSize: 5,
      rowSelection: 'multiple',
      onSelectionChanged: ({ api }) => {
        document.querySelector('#status').textContent = `Selected: ${api.getSelectedRows().map((row) => row.order)}`;
      },
    };
    if (isOld) new agGrid.Grid(grid, { ...options, suppressMenuHide: true });
    else agGrid.createGrid(grid, { ...options, paginationPageSizeSelector: false });
  },
  states: {
    grid: {
      reach: (page) => page.getByText('Alder Ltd').waitFor(),
      targets: {
        next: ['click', '[ref="btNext"]', '[data-ref=btNext]'],
        last: ['click', '.ag-paging-button button:text("Last")', '[data-ref=btLast]'],
        page: ['to.have.text', '[ref="lbCurrent"]', '[data-ref=lbCurrent]'],
        pages: ['to.have.text', '[ref="lbTotal"]', '[data-ref=lbTotal]'],
        count: ['to.have.text', '[ref="lbRecordCount"]', '[data-ref=lbRecordCount]'],
        sort: ['click', '[col-id="total"] [ref="eText"]', '[col-id=total] [data-ref=eText]'],
        filter: ['click', '[col-id="city"] .ag-header-cell-menu-button', '[col-id=city] .ag-header-cell-filter-button'],
        'select-row': [
          'click',
          '[row-index="2"] .ag-icon-checkbox-unchecked',
          '[row-index="2"] :is(.ag-selection-checkbox, .ag-checkbox, .ag-checkbox-input-wrapper, input)',
        ],
        order: ['to.have.text', '[row-index="3"] [ref="eCellValue"]', '[row-index="3"] [col-id=order] .ag-cell-value'],
      },
    },
  },
};
